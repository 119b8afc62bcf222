import {
  type BatchEditor,
  type BatchEditorOptions,
  createBatchEditor,
  type Locator,
  replaceBatchTool,
} from "@devflow/batch-edit";
import { messageOf } from "@devflow/core/errors";
import type { Tool } from "@devflow/core/tool";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { RootsListChangedNotificationSchema } from "@modelcontextprotocol/sdk/types.js";
import manifest from "../package.json" with { type: "json" };
import { SANDBOX_STATE } from "./client-sandbox.js";
import { Conversations } from "./conversations.js";
import { checkedRoots, clientRoots, workingRoots } from "./roots.js";
import { type Approver, handleToolRequests, type Toolbox, type ToolCall } from "./tool-requests.js";
import { createTransport } from "./transport.js";

/** For a client whose agents can be told apart. Each gets tools of its own, and relative paths start at the first root. */
interface PerAgent {
  /** The name by which that client introduces itself. */
  client: string;
  /** A call with no caller gets the shared tools. At a new `turn`, tools forget what they assume the model has seen. */
  callerOf(call: ToolCall, root: string): { conversation: string; turn?: string | undefined } | undefined;
  /** These take the place of the shared tools with the same names. */
  equip(root: string): { tools: Tool[]; locator: Locator };
}

export interface ServeOptions extends Pick<BatchEditorOptions, "guard" | "allow" | "validators" | "journalDir"> {
  /** The folders open to editing. If none is given: the client's roots, else the working directory. */
  roots?: string[] | undefined;
  /** Tools to serve beside `replace_batch`. Called again when the client's roots change. */
  tools?: (roots: string[]) => Tool[];
  /** Tools that can be called but are not listed, and so cost no tokens. */
  hiddenTools?: (roots: string[]) => Tool[];
  /** Lets `replace_batch` find and rename symbols under these roots. */
  locator?: (roots: string[]) => Locator | undefined;
  perAgent?: PerAgent | undefined;
  instructions?: string;
  approve?: Approver;
}

/** An MCP server with `replace_batch` and any further tools, ready to connect to any transport. */
export async function createServer(options: ServeOptions = {}): Promise<Server> {
  const { roots: given = [], tools, hiddenTools, instructions, approve, locator, perAgent, ...editing } = options;
  const fixedRoots = given.length > 0 ? checkedRoots(given) : undefined;
  const server = new Server(
    { name: "devflow", version: manifest.version },
    { capabilities: { tools: {}, experimental: { [SANDBOX_STATE]: {} } }, ...(instructions && { instructions }) },
  );

  async function openEditor(roots: string[]): Promise<BatchEditor> {
    const editor = createBatchEditor({ ...editing, roots, locator: locator?.(roots) });
    try {
      for (const { outcome, files } of await editor.recover()) {
        console.error(`devflow: an interrupted batch was ${outcome.replace("-", " ")}: ${files.join(", ")}`);
      }
    } catch (error) {
      // Each write tries again and refuses with this reason; the other tools can still be served.
      console.error(`devflow: ${messageOf(error)}`);
    }
    return editor;
  }

  const firstRoots = fixedRoots ?? workingRoots();
  const firstEditor = await openEditor(firstRoots);
  async function openToolbox(): Promise<Toolbox> {
    const roots = fixedRoots ?? (await clientRoots(server)) ?? firstRoots;
    const editor = roots === firstRoots ? firstEditor : await openEditor(roots);
    const [root] = roots;
    const isPerAgent = !!root && !!perAgent && server.getClientVersion()?.name === perAgent.client;
    const shared = [replaceBatchTool(editor, { blocks: isPerAgent }), ...(tools?.(roots) ?? [])];
    const hidden = hiddenTools?.(roots) ?? [];
    if (!isPerAgent) return { listed: shared, hidden };

    const equip = (): Tool[] => {
      const own = perAgent.equip(root);
      const ownEditor = createBatchEditor({ ...editing, roots, cwd: root, locator: own.locator });
      const ownTools = [replaceBatchTool(ownEditor, { blocks: true }), ...own.tools];
      return shared.map((tool) => ownTools.find(({ name }) => name === tool.name) ?? tool);
    };
    const conversations = new Conversations(equip);
    const toolsFor = (call: ToolCall): Tool[] => {
      const caller = perAgent.callerOf(call, root);
      return caller ? conversations.toolsOf(caller) : shared;
    };
    return { listed: equip(), hidden, toolsFor };
  }
  let toolbox: Promise<Toolbox> | undefined;
  const currentToolbox = (): Promise<Toolbox> => {
    toolbox ??= openToolbox();
    return toolbox;
  };

  server.setNotificationHandler(RootsListChangedNotificationSchema, () => {
    if (!fixedRoots) toolbox = undefined;
  });
  handleToolRequests(server, currentToolbox, approve);
  return server;
}

/** Serves `replace_batch` and any further tools on stdin and stdout. Resolves once the server is listening. */
export async function serveStdio(options: ServeOptions = {}): Promise<void> {
  await (await createServer(options)).connect(createTransport());
}
