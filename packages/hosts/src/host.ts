import type { Tool } from "@devflow/core/tool";
import type { Executor } from "./executor/executor.js";
import type { HostSetup } from "./install/setup.js";

/** A call of one of the listed tools of DevFlow's MCP server. */
export interface ServerCall {
  tool?: string;
  /** The request's `_meta`, by which a host knows its own calls. */
  meta: Record<string, unknown>;
  /** The folders that the server works in. */
  folders: string[];
  /** Set for a plugin's tool, which neither DevFlow's hook nor its checks on paths can follow. */
  pluginEffect?: Tool["effect"] | undefined;
}

/** All that DevFlow knows about one agent CLI. */
export interface Host extends HostSetup {
  executor?: Executor;
  /** Why the call would do more than this host permits. Asked of every host, whichever made the call. */
  whyRefuse?(call: ServerCall): string | undefined;
}
