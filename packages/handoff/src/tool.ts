import type { ArtifactStore } from "@devflow/core/artifacts";
import { defineTool, type Tool } from "@devflow/core/tool";
import * as z from "zod";
import { sizeProblems } from "./check.js";
import type { StageField } from "./field.js";
import { createHandoff, HANDOFF_TOKEN_LIMIT, type Handoff, handoffShape } from "./schema.js";

export type HandoffPart = Exclude<keyof typeof handoffShape, "summary"> | "artifacts";

interface HandoffToolOptions {
  outcomes: string[];
  artifacts: ArtifactStore;
  /** The optional parts that the model is shown. The others cost no tokens, and are still accepted. Default: all. */
  parts?: HandoffPart[];
  fields?: StageField[];
  tokenLimit?: number;
  /** Judges a well-formed handoff: returns the one to finish with, or the problems to send back to the model. */
  accept?: (handoff: Handoff) => Promise<Handoff | string[]> | Handoff | string[];
}

/** The `handoff` tool. An accepted call finishes the agent with a `Handoff`; a bad one says what to fix. */
export function handoffTool(options: HandoffToolOptions): Tool {
  const { outcomes, artifacts, fields = [], tokenLimit = HANDOFF_TOKEN_LIMIT, accept = (handoff) => handoff } = options;
  const common = z.object({ outcome: z.enum(outcomes), ...handoffShape, artifacts: z.array(z.string()).optional() });
  const clash = fields.find(({ name }) => name in common.shape);
  if (clash) throw new Error(`A stage field cannot be named "${clash.name}": every handoff has that key.`);

  const { parts = Object.keys(common.shape) } = options;
  const shown = Object.entries(common.shape).filter(([key]) => ["outcome", "summary", ...parts].includes(key));

  return defineTool({
    name: "handoff",
    description: "End your stage. Its readers see only this. Keep summary to one sentence.",
    effect: "command",
    schema: z.looseObject(
      Object.fromEntries([...shown, ...fields.map(({ name, schema }) => [name, schema.optional()])]),
    ),
    async handler(input) {
      const parsed = common.safeParse(input);
      if (!parsed.success)
        return { text: `Bad arguments for handoff:\n${z.prettifyError(parsed.error)}`, isError: true };
      const { artifacts: names = [], ...content } = parsed.data;
      const given = fields.filter(({ name }) => input[name] !== undefined);
      const missing = names.filter((name) => !artifacts.has(name));
      const handoff = createHandoff({
        ...content,
        artifacts: await Promise.all(
          names.filter((name) => !missing.includes(name)).map((name) => artifacts.ref(name)),
        ),
        fields: Object.fromEntries(given.map(({ name }) => [name, input[name]])),
      });
      const problems = [
        ...missing.map((name) => `There is no artifact ${name}. Write it first, or leave it out.`),
        ...sizeProblems(handoff, fields, tokenLimit),
      ];
      const verdict = problems.length > 0 ? problems : await accept(handoff);
      if (!Array.isArray(verdict)) return { text: "Accepted.", finish: verdict };
      return { text: `Handoff refused. Fix this and send it again:\n${verdict.join("\n")}`, isError: true };
    },
  });
}
