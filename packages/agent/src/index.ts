export { createAgent } from "./loop/agent.js";
export type { Entry as JournalEntry } from "./loop/journal.js";
export type {
  Agent,
  AgentEvent,
  AgentOptions,
  AgentTool,
  Inbox,
  Outcome,
  Stopped,
  UserMessage,
} from "./loop/options.js";
export { HELD_BACK } from "./loop/round.js";
export type { Connection } from "./model/connection.js";
export type { Model } from "./model/model.js";
export { type ReplayConversation, type ReplayReply, replayModel } from "./model/replay.js";
export { toModel } from "./model/sdk-model.js";
export { probeModel } from "./probe.js";
export { modelKeyVariables } from "./providers/built-in.js";
export { proxiedFetch } from "./providers/fetch.js";
export type { Provider } from "./providers/provider.js";
export { resolveModel } from "./providers/resolve.js";
export { recallTool, writeArtifactTool } from "./tools/artifacts.js";
export { exploreTool } from "./tools/explore.js";
