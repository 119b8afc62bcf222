import { estimateTokens } from "@devflow/core/tokens";

const SHORT_INSTRUCTIONS_TOKENS = 400;

/** Of long project instructions, only the lines that bear on one topic. */
export function instructionsOn(topic: RegExp, instructions: string): string {
  if (estimateTokens(instructions) <= SHORT_INSTRUCTIONS_TOKENS) return instructions;
  const lines = instructions.split("\n").filter((line) => topic.test(line));
  return lines.length > 0 ? `From the project's instructions:\n${lines.join("\n")}` : "";
}
