/** A fast grid path planner. After the import, every call is synchronous. */
export type { Rows } from "./costs.js";
export { AstarError, type ErrorCode } from "./error.js";
export type { Field } from "./field.js";
export type { Fleet, Plan } from "./fleet.js";
export { Grid } from "./grid.js";
export { memoryBytes } from "./memory.js";
export { cornersOf, optionsOf, version } from "./names.js";
export type * from "./options.js";
export type { Pose, Route, RouteStatus, TraceEvent } from "./route.js";
export type { Search } from "./search.js";
