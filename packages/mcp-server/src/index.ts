export { aiSdkTools } from "./ai-sdk.js";
export { claudeAgentServer } from "./claude-agent-sdk.js";
export { isCodexCall, SANDBOX_STATE } from "./client-sandbox.js";
export { createServer, serveStdio } from "./server.js";
export type { ToolCall } from "./tool-requests.js";
