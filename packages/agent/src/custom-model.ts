// For writing a Model that is not an AI SDK provider, such as one that drives another program.
export { isOverflowMessage } from "./model/failure.js";
export {
  type CallPart,
  callsOf,
  type Message,
  type Model,
  ModelError,
  type ModelReply,
  type ModelRequest,
  type ReplyPart,
  type ToolSpec,
  textOf,
} from "./model/model.js";
export { toCallPart } from "./model/stream.js";
export { renderMessages } from "./model/transcript.js";
export { normalizeBaseUrl } from "./providers/resolve.js";
