import { statSync } from "node:fs";
import path from "node:path";
import { BYTES_PER_TOKEN } from "@devflow/core/tokens";
import { type Analysis, knownCostOf } from "@devflow/ledger/analyze";
import { count, counted } from "../ui/format.js";
import { tokens } from "./format.js";
import { installDates } from "./since-install.js";

export interface Advice {
  action: string;
  /** Dollars, on the analysed transcripts. */
  saving: number;
  evidence: string;
  /** The command or setting that does it. */
  how: string;
}

const MOST_ACTIONS = 5;
/** Less is not worth anyone's time. */
const LEAST = { dollars: 0.01, share: 0.001 };
/** What an instructions file is advised down to. */
const LEAN_INSTRUCTION_BYTES = 8000;
const INSTRUCTION_FILES: Record<string, { name: string; maxBytes?: number }> = {
  "claude-code": { name: "CLAUDE.md" },
  codebuddy: { name: "CODEBUDDY.md" },
  codex: { name: "AGENTS.md", maxBytes: 32 * 1024 },
  opencode: { name: "AGENTS.md" },
};

const spread = (transcripts: number, dearer: number): string =>
  `Replayed on ${counted(transcripts, "transcript")}, of which ${dearer === 0 ? "none" : count(dearer)} would have cost more.`;

/** Counts only the projects that have no install yet. */
function install({ by, transcripts }: Analysis): Advice[] {
  const installed = installDates(by.session);
  const bare = new Set(by.session.filter(({ project }) => !installed.has(project)).map(({ name }) => name));
  const savings = transcripts.flatMap(({ session = "", install }) => (bare.has(session) && install ? install : []));
  const offer = (kind: "whole" | "withoutCompaction", how: string): Advice => ({
    action: `Install DevFlow in your ${installed.size > 0 ? "other projects too" : "agent"}`,
    saving: savings.reduce((sum, saving) => sum + saving[kind], 0),
    evidence: spread(savings.length, savings.filter((saving) => saving[kind] < 0).length),
    how,
  });
  const [whole, lighter] = [offer("whole", "devflow init"), offer("withoutCompaction", "devflow init --no-compact")];
  if (whole.saving <= 0) return [];
  return [lighter.saving > whole.saving + LEAST.dollars ? lighter : whole];
}

function fromRecording({ kind, name, count: times, dollars: saving }: Analysis["avoidable"][number]): Advice[] {
  const lifetime = (value: string): string => `"promptCacheTtl": "${value}" in ~/.claude/settings.json`;
  const advice = {
    longCache: {
      action: "Keep Claude Code's cache for an hour",
      evidence: `${counted(times, "pause")} of under an hour emptied the five-minute cache. The dearer writes are allowed for.`,
      how: lifetime("1h"),
    },
    shortCache: {
      action: "Keep Claude Code's cache for five minutes",
      evidence: `You pay extra to keep it for an hour, which bridged ${counted(times, "pause")}. Those are allowed for.`,
      how: lifetime("5m"),
    },
    fastMode: {
      action: "Turn fast mode off",
      evidence: `${counted(times, "request")} paid its premium for the same model.`,
      how: "/fast in Claude Code",
    },
    reread: times > 1 && {
      action: `Stop the repeated reads of ${name}`,
      evidence: `It was read again ${count(times)} times, unchanged and still in the context.`,
      how: 'Add "Do not read a file again unless it has changed" to your CLAUDE.md or AGENTS.md',
    },
    unusedServer: name !== "devflow" && {
      action: `Turn off the MCP server ${name}`,
      evidence: `Its tool names or instructions were sent in ${counted(times, "conversation")}, and it was never called.`,
      how: "/mcp in Claude Code",
    },
  }[kind];
  return advice ? [{ ...advice, saving }] : [];
}

/** Transcripts do not record the fixed prompt, so the file is taken as it is on disk today. */
function instructions({ by }: Analysis): Advice[] {
  const files = new Map<string, { sessions: number; dollarsPerToken: number; maxBytes: number }>();
  for (const { format, project, dollarsPerToken } of by.session) {
    const { name, maxBytes = Number.POSITIVE_INFINITY } = INSTRUCTION_FILES[format] ?? {};
    // A transcript must not make us reach for a network share.
    if (!name || !path.isAbsolute(project) || /^[\\/]{2}/.test(project)) continue;
    const file = path.join(project, name);
    const known = files.get(file) ?? { sessions: 0, dollarsPerToken: 0 };
    files.set(file, {
      sessions: known.sessions + 1,
      dollarsPerToken: known.dollarsPerToken + dollarsPerToken,
      maxBytes,
    });
  }
  return [...files].map(([file, { sessions, dollarsPerToken, maxBytes }]) => {
    const bytes = Math.min(sizeOf(file), maxBytes);
    return {
      action: `Shorten ${file}`,
      saving: ((bytes - LEAN_INSTRUCTION_BYTES) / BYTES_PER_TOKEN) * dollarsPerToken,
      evidence: `At today's size it adds about ${tokens(bytes / BYTES_PER_TOKEN)} tokens to every request of ${counted(sessions, "session")}.`,
      how: `Cut it to ${LEAN_INSTRUCTION_BYTES / 1000} kB, and move the rest into files or skills that are read when needed`,
    };
  });
}

function sizeOf(file: string): number {
  try {
    return statSync(file).size;
  } catch {
    return 0;
  }
}

/** The changes that would have saved most on these transcripts. They overlap, so their savings do not add up. */
export function adviceFor(analysis: Analysis): Advice[] {
  const { replay, avoidable } = analysis;
  const otherLifetime = avoidable.filter(({ kind }) => kind === "longCache" || kind === "shortCache")[1];
  const least = Math.max(LEAST.dollars, LEAST.share * knownCostOf(analysis));
  return [
    ...install(analysis),
    {
      action: "Hold long conversations in DevFlow's own agent",
      saving: replay.dollarsSaved,
      evidence: `${spread(replay.transcripts, replay.dearer)} A best case: it assumes that the model always batches its calls, and works as well with less context.`,
      how: "devflow chat",
    },
    ...avoidable.filter((item) => item !== otherLifetime).flatMap(fromRecording),
    ...instructions(analysis),
  ]
    .filter(({ saving }) => saving >= least)
    .sort((a, b) => b.saving - a.saving)
    .slice(0, MOST_ACTIONS);
}
