export * from "./classify/index.js";
export * from "./fold/index.js";
export {
  createRouter,
  type Router,
} from "./router.js";
export { shellTool } from "./shell-tool.js";
export * from "./spawn.js";
export { type Backend, type Outcome, type RouterEvent, readRouterEvents } from "./state/events.js";
