import {
  type BatchEditor,
  type BatchEditorOptions,
  createBatchEditor,
  type Locator,
  replaceBatchTool,
} from "@devflow/batch-edit";
import { messageOf } from "@devflow/core/errors";
import { callTool, type Tool } from "@devflow/core/tool";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { RootsListChangedNotificationSchema } from "@modelcontextprotocol/sdk/types.js";
import manifest from "../package.json" with { type: "json" };
import { SANDBOX_STATE } from "./client-sandbox.js";
import { Conversations } from "./conversations.js";
import { checkedRoots, clientRoots, workingRoots } from "./roots.js";
import { type Approver, handleToolRequests, type Toolbox, type ToolCall } from "./tool-requests.js";
import { createTransport } from "./transport.js";

type Caller = { conversation: string; turn?: string | undefined };

/** The diff that a call of `replace_batch` would make for this caller. Nothing if it would be refused. */
type Preview = (input: Record<string, unknown>, caller?: Caller) => Promise<string | undefined>;

/** For a client whose agents can be told apart. Each gets tools of its own, and relative paths start at the first root. */
interface PerAgent {
  /** The name by which that client introduces itself. */
  client: string;
  /** A call with no caller gets the shared tools. At a new `turn`, tools forget what they assume the model has seen. */
  callerOf(call: ToolCall, root: string): Caller | undefined;
  /** These take the place of the shared tools with the same names. */
  equip(root: string): { tools: Tool[]; locator: Locator };
}

export interface ServeOptions extends Pick<BatchEditorOptions, "guard" | "allow" | "validators" | "journalDir"> {
  /** The folders open to editing. If none is given: the client's roots, else the working directory. */
  roots?: string[] | undefined;
  /** Tools to serve beside `replace_batch`. Called again when the client's roots change. */
  tools?: (roots: string[]) => Tool[];
  /** Tools that can be called but are not listed, and so cost no tokens. */
  hiddenTools?: (roots: string[], preview: Preview) => Tool[];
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
    let editorOf = (_?: Caller): BatchEditor => editor;
    const hidden = hiddenTools?.(roots, (input, caller) => diffOf(editorOf(caller), input)) ?? [];
    if (!isPerAgent) return { listed: shared, hidden };

    const editors = new WeakMap<Tool[], BatchEditor>();
    const equip = (): Tool[] => {
      const own = perAgent.equip(root);
      const ownEditor = createBatchEditor({ ...editing, roots, cwd: root, locator: own.locator });
      const ownTools = [replaceBatchTool(ownEditor, { blocks: true }), ...own.tools];
      const all = shared.map((tool) => ownTools.find(({ name }) => name === tool.name) ?? tool);
      editors.set(all, ownEditor);
      return all;
    };
    const conversations = new Conversations(equip);
    editorOf = (caller): BatchEditor => (caller && editors.get(conversations.toolsOf(caller))) ?? editor;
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

async function diffOf(editor: BatchEditor, input: Record<string, unknown>): Promise<string | undefined> {
  let diff: string | undefined;
  const apply: BatchEditor["apply"] = async (edits, options) => {
    const result = await editor.apply(edits, { ...options, dryRun: true });
    if (result.status === "previewed") diff = result.diff;
    return result;
  };
  // A tool of its own reads the arguments, so that the caller's holds nothing back from this.
  await callTool(replaceBatchTool({ ...editor, apply }, { blocks: true }), input);
  return diff;
}

/** Serves `replace_batch` and any further tools on stdin and stdout. Resolves once the server is listening. */
export async function serveStdio(options: ServeOptions = {}): Promise<void> {
  await (await createServer(options)).connect(createTransport());
}
