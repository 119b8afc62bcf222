import { ROLLOVER_INSTRUCTIONS } from "@devflow/handoff/rollover";
import { HANDOFF_HEADING } from "@devflow/hook-cli";
import { priceGuidance } from "@devflow/ledger/guidance";
import { dump } from "js-yaml";
import { type Change, OWN_FILE_MARK } from "./changes.js";
import { commandLine } from "./hooks.js";
import type { Runtime } from "./runtime.js";

export const EXPLORER = {
  name: "devflow-explorer",
  /** Its 12 calls, and the reply. */
  maxTurns: 13,
  description: "Read-only. Explores unfamiliar code for a broad question and returns a short code map.",
  prompt: `Answer the question about this codebase, changing nothing. Put independent searches and reads in one call, read \
symbols or ranges rather than whole files, and stop as soon as you can answer, within 12 calls.
Reply in under 400 words, with no code dumps: the answer; path:line and symbol of each place that matters, with the facts \
that save reading it again (signatures, names, conventions); call chains; risks; what you did not check.`,
};

export const HANDOFF = {
  description: "Write a handoff that comes back after /clear",
  prompt: `${ROLLOVER_INSTRUCTIONS}\n\nThe first line of your reply must be exactly: ${HANDOFF_HEADING}`,
};

/** For a host without hooks, which names no model. */
export const STANDING_GUIDANCE: string = `${priceGuidance({})} Send all edits you can foresee, across files, in one reply, \
with devflow's replace_batch if you have it. Write only the lines that change.`;

export const RUN_DESCRIPTION = "Take a requirement to a reviewed, tested branch with DevFlow";

export function runPrompt({ node, cli }: Runtime, host: string, requirement: string): string {
  const devflow = commandLine(node, cli);
  return `DevFlow does this work in its own clone. Start it and relay; do none of the work yourself.

1. Run this, with the requirement word for word between the marks. It takes minutes, so allow the longest timeout or run it in the background and wait.

\`\`\`sh
${devflow} run --executor ${host} --json - <<'DEVFLOW_REQUIREMENT'
...
DEVFLOW_REQUIREMENT
\`\`\`

If a line of the requirement is that mark, choose another. Without a POSIX shell, write the requirement to a temporary file and give its path to --file.

2. It prints one JSON value. Go by its exit code:
- 3 with \`question\`: a gate. Show the question to the user in full and wait. Never answer it yourself. Then run \`${devflow} approve ID --json\`, with \`--note TEXT\` for any remarks, or \`${devflow} reject ID --json --note TEXT\`. TEXT is the user's words in single quotes. Repeat this step with what that prints.
- 3 with no question: say why it paused. \`${devflow} resume ID --json\` goes on if the user agrees.
- 0: give the summary, the branch and the usage, and say that \`devflow apply ID\` merges it.
- 1 or 2: report the error as it is. Add no flag that the user did not ask for.

${requirement}`;
}

/** A Markdown file with front matter, as hosts read commands, skills and subagents. */
export function markdownFile(fields: object, body: string): Change[] {
  const head = dump(fields, { lineWidth: -1, quotingType: '"' }).replace(
    /^(?=description:|.*")/gm,
    "# prettier-ignore\n",
  );
  return [{ kind: "file", text: `---\n# ${OWN_FILE_MARK}.\n${head}---\n\n${unchecked(body)}` }];
}

/** A project's own checks find these files too, and must not fail on them, whatever style they ask for. */
const unchecked = (markdown: string): string =>
  `<!-- prettier-ignore-start -->\n<!-- markdownlint-disable -->\n${markdown}\n\n<!-- prettier-ignore-end -->\n`;
