import { Readable, Writable } from "node:stream";
import * as acp from "@agentclientprotocol/sdk";
import { codeOf, messageOf } from "@devflow/core/errors";
import { listChats } from "@devflow/harness/chats";
import type { RunOptions } from "@devflow/harness/runs";
import { Session } from "./session.js";

const { initialize, session: methods } = acp.methods.agent;

const CAPABILITIES: acp.AgentCapabilities = {
  loadSession: true,
  promptCapabilities: { image: true, embeddedContext: true },
  sessionCapabilities: { list: {}, resume: {}, close: {} },
};

/** The SDK would call any other error "Internal error", which is all that editors show. */
function explaining<Context, Result>(handle: (context: Context) => Promise<Result> | Result) {
  return async (context: Context): Promise<Result> => {
    try {
      return await handle(context);
    } catch (error) {
      if (error instanceof acp.RequestError) throw error;
      throw new acp.RequestError(acp.RequestError.internalError().code, messageOf(error), { code: codeOf(error) });
    }
  };
}

/** Serves chats on stdin and stdout until the editor closes them. */
export async function serve(flags: RunOptions, version: string): Promise<void> {
  // A plugin's logging would break the protocol.
  globalThis.console = new console.Console(process.stderr);
  const sessions = new Map<string, Session>();
  const find = (id: string): Session => {
    const session = sessions.get(id);
    if (!session) throw acp.RequestError.sessionNotFound(id);
    return session;
  };
  async function close(id: string): Promise<void> {
    await sessions.get(id)?.close();
    sessions.delete(id);
  }
  async function open(client: acp.AgentContext, request: Parameters<typeof Session.open>[2]): Promise<Session> {
    if (request.sessionId) await close(request.sessionId);
    const session = await Session.open(client, flags, request);
    sessions.set(session.id, session);
    if (connection.signal.aborted) await close(session.id);
    return session;
  }

  const connection: acp.AgentConnection = acp
    .agent({ name: "devflow" })
    .onRequest(initialize, () => ({
      protocolVersion: acp.PROTOCOL_VERSION,
      agentInfo: { name: "devflow", title: "DevFlow", version },
      agentCapabilities: CAPABILITIES,
      authMethods: [],
    }))
    .onRequest(
      methods.new,
      explaining(async ({ client, params }) => {
        const session = await open(client, params);
        return { sessionId: session.id, modes: session.modes() };
      }),
    )
    .onRequest(
      methods.load,
      explaining(async ({ client, params }) => {
        const session = await open(client, params);
        await session.replay();
        return { modes: session.modes() };
      }),
    )
    .onRequest(
      methods.resume,
      explaining(async ({ client, params }) => ({ modes: (await open(client, params)).modes() })),
    )
    .onRequest(
      methods.list,
      explaining(({ params }) => {
        const cwd = params.cwd ?? process.cwd();
        return {
          sessions: listChats(cwd).map(({ id, title, updatedAt }) => ({ sessionId: id, cwd, title, updatedAt })),
        };
      }),
    )
    .onRequest(methods.close, ({ params }) => close(params.sessionId))
    .onRequest(
      methods.setMode,
      explaining(({ params }) => find(params.sessionId).setMode(params.modeId)),
    )
    .onRequest(
      methods.prompt,
      explaining(({ params, signal }) => find(params.sessionId).prompt(params.prompt, signal)),
    )
    .onNotification(methods.cancel, ({ params }) => sessions.get(params.sessionId)?.cancel())
    .connect(acp.ndJsonStream(Writable.toWeb(process.stdout), Readable.toWeb(process.stdin) as ReadableStream));

  await connection.closed;
  await Promise.allSettled([...sessions.keys()].map(close));
}
