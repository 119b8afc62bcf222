// The map without its tool schemas, for programs that start often and would otherwise pay for loading zod.
export { createCodeMap } from "./queries/code-map.js";
export { ask, type Query } from "./tools/ask.js";
export { Reader } from "./tools/reader.js";
