/** Keeps the scene in the page's address, and copies the link and the command. */
import type { App } from "../app";
import { WHOLE_MAP } from "../draw/camera";
import { commandsOf, needsSavedMap } from "../model/command";
import { type Link, readLink, writeLink } from "../model/link";
import { button, element, make } from "./dom";
import { complain, dismiss, notify } from "./message";

/** Browsers take no longer addresses. */
const MAX_LINK_LENGTH = 2_000_000;

/** Browsers ignore a page that changes its address too often, so this many come at once, and
 * then only one in each interval. */
const MAX_BURST = 30;
const INTERVAL_MILLISECONDS = 500;

/** The scene in the page's address, if there is a good one. */
export async function readAddress(): Promise<Link | undefined> {
  try {
    return location.hash.length > 1 ? await readLink(location.hash.slice(1)) : undefined;
  } catch (error) {
    complain("Cannot open this link", error);
    return undefined;
  }
}

export function connectSharing(app: App, first: Link | undefined): void {
  const lookAsIn = ({ step, view }: Link): void => {
    app.look(view ?? WHOLE_MAP);
    app.seek(step ?? Infinity);
  };
  if (first) lookAsIn(first);
  const keepAddress = addressKeeper(app);

  addEventListener("hashchange", () => {
    void readAddress().then((link) => {
      if (link) {
        dismiss();
        app.commit(link.scene);
        lookAsIn(link);
      }
      keepAddress();
    });
  });
  button("copy-link", () => {
    addressOf(app).then(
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

async function addressOf({ settled, playback, view }: App): Promise<string> {
  const link = { scene: settled, step: playback.pausedAt, view: view.zoom > 1 ? view : undefined };
  const fragment = await writeLink(link);
  if (fragment.length > MAX_LINK_LENGTH)
    throw new Error("this map is too large for one; save it instead");
  return `${location.href.split("#")[0]}#${fragment}`;
}

/** Writes the address after each change. Returns the function that does it. */
function addressKeeper(app: App): () => void {
  let latest = 0;
  let recentWrites = 0;
  const write = async (turn: number): Promise<void> => {
    if (turn !== latest) return;
    const address = await addressOf(app).catch((error: unknown) => {
      complain("A reload would lose this scene, since it has no link", error);
      return location.href.split("#")[0];
    });
    if (turn !== latest) return;
    history.replaceState(null, "", address);
    recentWrites++;
    setTimeout(() => recentWrites--, MAX_BURST * INTERVAL_MILLISECONDS);
  };
  // A long address is slow to write, and the view and the step change many times a second.
  const keep = (isUrgent = true): void => {
    const turn = ++latest;
    const isCheap = isUrgent || location.hash.length < 2000;
    if (isCheap && recentWrites < MAX_BURST) void write(turn);
    else setTimeout(() => void write(turn), INTERVAL_MILLISECONDS);
  };

  // The first scene leaves the address as it was given.
  let written: unknown[] | undefined;
  const inputs = (): unknown[] => [app.settled, app.playback.pausedAt, app.view];
  app.watch(inputs, () => {
    if (written) keep(written[0] !== app.settled);
    written = inputs();
  });
  return keep;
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
