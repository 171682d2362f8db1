export type ErrorCode =
  | "memory"
  | "argument"
  | "too-large"
  | "off-map"
  | "unsupported"
  | "stale"
  | "format"
  | "io"
  | "cancelled"
  | "freed";

/** A refusal. "No path" is no error: see a route's `status`. */
export class AstarError extends Error {
  override readonly name = "AstarError";

  constructor(
    readonly code: ErrorCode,
    /** The message, without the option's name. */
    readonly reason: string,
    /** The option that is at fault, if one is. */
    readonly option?: string,
  ) {
    super(
      option === undefined || reason.includes(`\`${option}\``) ? reason : `${option}: ${reason}`,
    );
  }
}
