/** What the browser keeps for the page. Where it refuses to, the page works without. */

type Place = "localStorage" | "sessionStorage";

export function recall(place: Place, key: string): string | undefined {
  try {
    return window[place].getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
}

/** The old value goes first, so that it cannot outlast a new one that is too large. */
export function remember(place: Place, key: string, value: string | undefined): void {
  try {
    window[place].removeItem(key);
    if (value !== undefined) window[place].setItem(key, value);
  } catch {
    // The storage is full, or forbidden.
  }
}
