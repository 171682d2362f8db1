/** Shows the command, and copies it or the link. */
import type { App } from "../app";
import { commandsOf, needsSavedMap } from "../model/command";
import { addressOf, linkOf } from "./address";
import { button, element, make } from "./dom";
import { complain, notify } from "./message";

export function connectSharing(app: App): void {
  button("copy-link", () => {
    addressOf(linkOf(app)).then(
      (address) => copy(address, "The link is copied."),
      (error: unknown) => complain("Cannot make a link", error),
    );
  });
  button("copy-command", () => {
    const advice = needsSavedMap(app.scene) ? " It reads the file that Save map writes." : "";
    void copy(commandsOf(app.race), `The command is copied.${advice}`);
  });
  app.watch(
    () => [app.settled],
    () => {
      // A line breaks between options, and not at their hyphens.
      const parts = commandsOf(app.race)
        .split(/(?<= )(?=--)|(\n)/)
        .filter(Boolean);
      element("command").replaceChildren(
        ...parts.map((part) => (part === "\n" ? part : make("span", part))),
      );
      element("command-note").hidden = !needsSavedMap(app.scene);
    },
  );
}

async function copy(text: string, notice: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    notify(notice);
  } catch (error) {
    if (copyBySelection(text)) notify(notice);
    else complain("Cannot copy", error);
  }
}

/** A page that is served without HTTPS has no other way to the clipboard. */
function copyBySelection(text: string): boolean {
  const { activeElement } = document;
  const holder = document.body.appendChild(make("textarea", text));
  holder.select();
  // eslint-disable-next-line @typescript-eslint/no-deprecated
  const isCopied = document.execCommand("copy");
  holder.remove();
  if (activeElement instanceof HTMLElement) activeElement.focus();
  return isCopied;
}
