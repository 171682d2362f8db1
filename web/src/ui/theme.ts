/** Light or dark: as the system is, until the button is pressed. */
import type { App } from "../app";
import { DARK, LIGHT } from "../draw/palette";
import { button } from "./dom";

export function connectTheme(app: App): void {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const toggle = button("theme", () => apply(app.palette !== DARK));
  function apply(isDark: boolean): void {
    app.palette = isDark ? DARK : LIGHT;
    document.documentElement.style.colorScheme = isDark ? "dark" : "light";
    toggle.setAttribute("aria-pressed", String(isDark));
    app.requestFrame();
  }
  system.addEventListener("change", () => apply(system.matches));
  apply(system.matches);
}
