/** The page's one message. A complaint stays until it is closed or replaced. */
import { button, element } from "./dom";

interface Offer {
  label: string;
  act: () => void;
}

const NOTICE_MILLISECONDS = 4000;

let offered: Offer | undefined;
let timer: number | undefined;
const offer = button("message-offer", () => offered?.act());
button("message-close", dismiss);

export function dismiss(): void {
  element("message").hidden = true;
}

/** Shows a message until it is closed. */
export function say(text: string): void {
  clearTimeout(timer);
  element("message").hidden = false;
  element("message").classList.remove("complaint");
  element("message-text").textContent = text;
  offer.hidden = true;
}

/** Says that something worked, for a few seconds. */
export function notify(text: string): void {
  say(text);
  timer = window.setTimeout(dismiss, NOTICE_MILLISECONDS);
}

/** Says what failed and why, perhaps with a button that may mend it. */
export function complain(what: string, error: unknown, remedy?: Offer): void {
  const reason = error instanceof Error ? error.message : String(error);
  say(`${what}: ${reason.replace(/\.$/, "")}.`);
  element("message").classList.add("complaint");
  offered = remedy;
  offer.hidden = !remedy;
  offer.textContent = remedy?.label ?? "";
}

/** Acts on a change of a control. If its value is bad, this complains and calls `restore`. */
export function onChange(
  control: HTMLInputElement | HTMLSelectElement,
  act: (value: string) => void,
  restore: () => void,
): void {
  control.addEventListener("change", () => {
    try {
      dismiss();
      act(control.value);
    } catch (error) {
      complain("That cannot be set", error);
      restore();
    }
  });
}
