import { accent, bad, bold, good, type Paint } from "./style.js";
import { plainText } from "./terminal.js";

export const paintChange = (line: string): Paint => (line[0] === "+" ? good : line[0] === "-" ? bad : String);

/** A git patch for reading: without control characters, and in colour if stdout takes it. */
export function colourPatch(patch: string): string {
  let inHunk = false;
  const colour = (line: string): string => {
    if (line.startsWith("diff ")) inHunk = false;
    if (!line.startsWith("@@")) return (inHunk ? paintChange(line) : bold)(line);
    inHunk = true;
    return accent(line);
  };
  return plainText(patch).split("\n").map(colour).join("\n");
}
