/** What a call of the library has to say: the binding's `web_reply`. */
import { AstarError, type ErrorCode } from "./error.js";
import { textAt, viewOf } from "./memory.js";
import { type Address, c, type Status } from "./module.js";

/** In the order of `astar_status`, from 1. */
const CODES: ErrorCode[] = [
  "memory",
  "argument",
  "too-large",
  "off-map",
  "unsupported",
  "stale",
  "format",
  "io",
  "cancelled",
];

const REPLY = c.web_reply_address();
const [OPTION, MESSAGE] = [REPLY + 4, REPLY + 8];

/** The library names options as the command line does. */
function optionOf(name: string): string {
  if (name === "algo") return "algorithm";
  return name.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
}

/** Gives the last call's message, and clears it. */
export function takeMessage(): string {
  const message = textAt(MESSAGE);
  viewOf(Uint32Array, OPTION, 2).fill(0);
  return message.replace(/(?<=`)[a-z-]+(?=(=[^`]*)?`)/g, optionOf);
}

/** Throws the library's reason if a call failed. */
export function check(status: Status): void {
  if (status === 0) return;
  const [option] = viewOf(Uint32Array, OPTION, 1);
  const reason = takeMessage() || textAt(c.astar_status_text(status));
  throw new AstarError(CODES[status - 1], reason, option ? optionOf(textAt(option)) : undefined);
}

/** The same, but it gives the object that the call made. */
export function madeBy(status: Status): Address {
  check(status);
  return viewOf(Uint32Array, REPLY, 1)[0];
}
