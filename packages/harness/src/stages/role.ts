import { inputError } from "@devflow/core/errors";
import type { Handoff, HandoffPart, StageField } from "@devflow/handoff";
import type { Sections } from "../state/sections.js";
import { ABILITIES, type Ability } from "../tools/toolbox.js";
import { changedFiles, handoffs } from "./briefing.js";
import type { Stage } from "./stage.js";

const RESERVED = ["engine", "leader", "explorer"];

/** The handoff to record, or what the model must fix. */
export type Judgement = Handoff | string[];

/** All that differs between the roles that a model plays. */
export interface Role {
  name: string;
  /** The system prompt. */
  prompt: string;
  abilities: Ability[];
  outcomes: string[];
  /** Which optional parts of a handoff the role is offered: those that its readers need. Default: all. */
  parts?: HandoffPart[];
  fields: StageField[];
  /** Unless the workflow names this role, it gets a stage of its own before this one. Default: `summary`. */
  before?: string;
  /** Agent Skills that come with the role, as text by path. */
  skills?: Record<string, string>;
  /** Shell output is not folded. */
  native?: boolean;
  /** A reason why the stage needs no model this time. */
  skip?(stage: Stage): Promise<string | undefined> | string | undefined;
  /**
   * The topic, if the role has only one small question to settle this time. It then gets `read` as its only built-in
   * tool, and of long project instructions only the lines that match.
   */
  focus?(stage: Stage): Promise<RegExp | undefined>;
  /** What the role must know throughout. It is carried over a rollover. */
  brief(stage: Stage): Promise<Sections>;
  /** Code that is read for the role in advance, for its first conversation only. */
  preload?(stage: Stage): Promise<Sections>;
  /** A reason why the role may not write this path, which is relative to the clone. */
  forbids?(file: string, stage: Stage): string | undefined;
  /** For a file that the role may change only in part: picks from its text what must stay as it is. */
  fixedPartOf?(file: string, stage: Stage): ((text: string) => string) | undefined;
  /** The engine's own judgement of a handoff. */
  accept?(handoff: Handoff, stage: Stage): Promise<Judgement> | Judgement;
  /** Carries out an accepted handoff, before the commit. It must be safe to repeat. */
  carryOut?(handoff: Handoff, stage: Stage): Promise<void>;
  commitMessage?(stage: Stage): string;
}

/** By default a role can read, is told the last handoff and the changed files, and ends `done` or `blocked`. */
export function defineRole(role: Pick<Role, "name" | "prompt"> & Partial<Role>): Role {
  // The name becomes part of file names and of the ids of conversations.
  if (!/^[a-z][\w-]*$/i.test(role.name ?? ""))
    throw inputError("bad-role", `A role's name takes letters, digits, "-" and "_". Got ${JSON.stringify(role.name)}.`);
  if (!role.prompt?.trim()) throw inputError("bad-role", `The role "${role.name}" needs a prompt.`);
  if (RESERVED.includes(role.name)) throw inputError("bad-role", `The name "${role.name}" is the engine's own.`);
  const unknown = role.abilities?.find((ability) => !ABILITIES.includes(ability));
  if (unknown) throw inputError("bad-role", `There is no ability "${unknown}". Known: ${ABILITIES.join(", ")}.`);
  return {
    abilities: ["read"],
    outcomes: ["done", "blocked"],
    fields: [],
    brief: async (stage) => [await handoffs(stage), !role.abilities?.includes("edit") && (await changedFiles(stage))],
    ...role,
  };
}
