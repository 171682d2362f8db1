/** Keeps the scene in the page's address. Each scene of the lesson has its own entry in the
 * browser's history. */
import type { App } from "../app";
import { WHOLE_MAP } from "../draw/camera";
import { type Link, readLink, writeLink, writeLinkAtOnce } from "../model/link";
import { complain, dismiss } from "./message";
import { recall, remember } from "./storage";

/** Browsers take no longer addresses. */
const MAX_LINK_LENGTH = 2_000_000;

/** Browsers ignore a page that changes its address too often, so this many come at once, and
 * then only one in each interval. */
const MAX_BURST = 30;
const INTERVAL_MILLISECONDS = 500;

/** The address may lag behind, so a reload reads the link that the page left in the tab as it went. */
const COPY = `astar-scene ${location.pathname}`;

/** The scene that the page begins with, if a good one is given. */
export async function readFirstLink(): Promise<Link | undefined> {
  const [visit] = performance.getEntriesByType("navigation") as (
    PerformanceNavigationTiming | undefined
  )[];
  if (visit?.type !== "reload") remember("sessionStorage", COPY, undefined);
  const fragment = recall("sessionStorage", COPY) ?? location.hash.slice(1);
  return fragment ? readOrComplain(fragment) : undefined;
}

async function readOrComplain(fragment: string): Promise<Link | undefined> {
  try {
    return await readLink(fragment);
  } catch (error) {
    complain("Cannot open this link", error);
    return undefined;
  }
}

export function linkOf({ settled, playback, view, selected }: App): Link {
  const zoomed = view.zoom > 1 ? view : undefined;
  return { scene: settled, step: playback.pausedAt, view: zoomed, followed: selected };
}

async function fragmentOf(link: Link): Promise<string> {
  const fragment = await writeLink(link);
  if (fragment.length > MAX_LINK_LENGTH)
    throw new Error("this map is too large for one; save it instead");
  return fragment;
}

function addressWith(fragment: string): string {
  return location.href.split("#")[0] + (fragment && `#${fragment}`);
}

export async function addressOf(link: Link): Promise<string> {
  return addressWith(await fragmentOf(link));
}

/** Writes links in the order in which they are given. */
class AddressWriter {
  /** Whether the scene is still the one that the page began with. */
  isUnused = true;
  private queue = Promise.resolve();
  private latest?: Link;
  private unwritten?: string;
  private recentWrites = 0;
  private timer?: number;

  /** Rewrites the current entry. A link that is not urgent waits if the address is long. */
  replace(link: Link, isUrgent: boolean): void {
    this.isUnused = false;
    this.latest = link;
    this.queue = this.queue.then(async () => {
      const fragment = link === this.latest ? await this.pack(link) : undefined;
      if (fragment === undefined || link !== this.latest) return;
      const isCheap = isUrgent || fragment.length < 2000;
      this.unwritten = fragment;
      if (isCheap && this.recentWrites < MAX_BURST) this.flush();
      else this.timer ??= window.setTimeout(() => this.flush(), INTERVAL_MILLISECONDS);
    });
  }

  /** Leaves the current entry at `last`, and adds one. */
  push(last: Link, link: Link): void {
    this.isUnused = false;
    this.drop();
    this.queue = this.queue.then(async () => {
      const [left, entered] = [await this.pack(last), await this.pack(link)];
      history.replaceState(null, "", addressWith(left));
      history.pushState(null, "", addressWith(entered));
    });
  }

  /** Forgets what is not yet written, since it belongs to another entry. */
  drop(): void {
    this.latest = this.unwritten = undefined;
  }

  private pack(link: Link): Promise<string> {
    return fragmentOf(link).catch((error: unknown) => {
      complain("A reload would lose this scene, since it has no link", error);
      return "";
    });
  }

  private flush(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (this.unwritten === undefined) return;
    history.replaceState(null, "", addressWith(this.unwritten));
    this.unwritten = undefined;
    this.recentWrites++;
    setTimeout(() => this.recentWrites--, MAX_BURST * INTERVAL_MILLISECONDS);
  }
}

export function connectAddress(app: App, first: Link | undefined): void {
  const lookAsIn = ({ step, view, followed }: Link): void => {
    app.look(view ?? WHOLE_MAP);
    app.select(followed ?? 0);
    app.seek(step ?? Infinity);
  };
  if (first) lookAsIn(first);
  const writer = new AddressWriter();
  let last: Link | undefined;
  if (recall("sessionStorage", COPY) !== undefined) writer.replace(linkOf(app), true);

  addEventListener("pagehide", () => {
    remember("sessionStorage", COPY, writer.isUnused ? undefined : writeLinkAtOnce(linkOf(app)));
  });
  addEventListener("hashchange", () => {
    writer.drop();
    void readOrComplain(location.hash.slice(1)).then((link) => {
      if (link) {
        dismiss();
        last = link;
        app.commit(link.scene);
        lookAsIn(link);
      }
      writer.replace(linkOf(app), true);
    });
  });
  app.watch(
    () => [app.settled, app.playback.pausedAt, app.view, app.selected],
    () => {
      const link = linkOf(app);
      // The first scene leaves the address as it was given.
      if (last && last.scene.lesson !== link.scene.lesson) writer.push(last, link);
      else if (last) writer.replace(link, last.scene !== link.scene);
      last = link;
    },
  );
}
