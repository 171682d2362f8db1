/** Light or dark: as the system is, until the button chooses the other. */
import type { App } from "../app";
import { DARK, LIGHT } from "../draw/palette";
import { button } from "./dom";
import { recall, remember } from "./storage";

const KEY = "astar-theme";

export function connectTheme(app: App): void {
  const system = matchMedia("(prefers-color-scheme: dark)");
  let chosen = recall("localStorage", KEY);
  const toggle = button("theme", () => {
    const isDark = app.palette !== DARK;
    chosen = isDark === system.matches ? undefined : isDark ? "dark" : "light";
    remember("localStorage", KEY, chosen);
    apply();
  });
  function apply(): void {
    const isDark = chosen === undefined ? system.matches : chosen === "dark";
    app.palette = isDark ? DARK : LIGHT;
    document.documentElement.style.colorScheme = isDark ? "dark" : "light";
    toggle.setAttribute("aria-pressed", String(isDark));
    app.requestFrame();
  }
  system.addEventListener("change", apply);
  apply();
}
