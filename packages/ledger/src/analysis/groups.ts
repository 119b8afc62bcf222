import path from "node:path";
import { addSpending, knownCostOf, noSpending, type Spending } from "./spending.js";
import { entryOf } from "./sums.js";
import type { Conversation } from "./tally.js";

export type Grouping = "day" | "project" | "session" | "model";

export interface Group extends Spending {
  name: string;
}

/** A session with its subagents. `name` is its id. */
export interface Session extends Group {
  format: string;
  project: string;
  /** The user's first words. */
  title: string;
  startedAt: number | undefined;
  /** What one more token in its fixed prompt would have cost. */
  dollarsPerToken: number;
  /** DevFlow's MCP server shows in it. */
  hasDevflow: boolean;
}

const dearestFirst = (a: Group, b: Group): number => knownCostOf(b) - knownCostOf(a) || b.inputTokens - a.inputTokens;

/** One name for a model, whichever host, gateway or dated release it was reached by. */
const modelName = (model: string): string =>
  model.replaceAll(/^.*\/|-\d{8}\b|\[1m\]/g, "").replace(/^(claude-\w+-\d)\./, "$1-") || "unknown";

const sessionInPath = (file: string): string =>
  path.basename(file.replace(/[\\/]subagents[\\/].*$/, "")).replace(/(\.(jsonl?|ndjson|gz|zstd?))+$/i, "");

/** For formats that record no working folder. */
const projectInPath = (file: string): string =>
  /^(.*?)[\\/](\.devflow|chats)[\\/]/.exec(file)?.[1] ?? path.dirname(file.replace(/[\\/]subagents[\\/].*$/, ""));

/** Spending by day, project, session and model. */
export class Groups {
  readonly #sessions = new Map<string, Session>();
  /** For each session, the conversation that speaks for it: the earliest that is no subagent's. */
  readonly #leads = new Map<string, Conversation>();
  readonly #days = new Map<string, Group>();
  readonly #models = new Map<string, Group>();

  /** Returns the session's id. */
  add(conversation: Conversation, format: string): string {
    const { file, cwd, title, startedAt, subagent } = conversation;
    const name = conversation.session || sessionInPath(file);
    const about = { format, title, startedAt, project: cwd || projectInPath(file) };
    const session = entryOf(this.#sessions, name, () => ({
      name,
      ...about,
      ...noSpending(),
      dollarsPerToken: 0,
      hasDevflow: false,
    }));
    const lead = entryOf(this.#leads, name, () => conversation);
    if (lead.subagent === subagent ? (startedAt ?? 0) < (lead.startedAt ?? 0) : lead.subagent) {
      this.#leads.set(name, conversation);
      Object.assign(session, about);
    }
    if (!subagent) session.dollarsPerToken += conversation.dollarsPerToken;
    session.hasDevflow ||= conversation.hasDevflow;
    for (const { day, model, spending } of conversation.bills) {
      addSpending(session, spending);
      addTo(this.#days, day, spending);
      addTo(this.#models, modelName(model), spending);
    }
    return name;
  }

  /** Each list has the dearest first. */
  result(): Record<Exclude<Grouping, "session">, Group[]> & { session: Session[] } {
    const projects = new Map<string, Group>();
    for (const session of this.#sessions.values()) addTo(projects, session.project, session);
    const sorted = <Item extends Group>(groups: Map<string, Item>): Item[] => [...groups.values()].sort(dearestFirst);
    return {
      day: sorted(this.#days),
      project: sorted(projects),
      session: sorted(this.#sessions),
      model: sorted(this.#models),
    };
  }
}

function addTo(groups: Map<string, Group>, name: string, spending: Spending): void {
  addSpending(
    entryOf(groups, name, () => ({ name, ...noSpending() })),
    spending,
  );
}
