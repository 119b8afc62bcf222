export { createAgent } from "./loop/agent.js";
export type {
  Agent,
  AgentEvent,
  AgentOptions,
  AgentTool,
  Outcome,
  Stopped,
} from "./loop/options.js";
export type { Model } from "./model/model.js";
export { type Connection, modelKeyVariables, type Provider } from "./model/providers.js";
export { type ReplayConversation, type ReplayReply, replayModel } from "./model/replay.js";
export { resolveModel } from "./model/resolve.js";
export { recallTool, writeArtifactTool } from "./tools/artifacts.js";
export { exploreTool } from "./tools/explore.js";
