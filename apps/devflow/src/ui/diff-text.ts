import type { FileDiff } from "@devflow/harness";
import type { StructuredPatch } from "diff";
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

/** A changed file's name, with what else became of it. */
export function fileTitle(file: StructuredPatch): string {
  const [before, after] = [file.oldFileName, file.newFileName].map((name) => name?.replace(/^[ab]\//, ""));
  const [isNew, isGone] = [file.isCreate || before === "/dev/null", file.isDelete || after === "/dev/null"];
  const name = isGone ? before : isNew || before === after ? after : `${before} → ${after}`;
  const notes = [
    isNew && "new",
    isGone && "deleted",
    file.isBinary && "binary",
    file.oldMode && file.newMode && file.oldMode !== file.newMode && `mode ${file.oldMode} → ${file.newMode}`,
  ].filter(Boolean);
  return notes.length > 0 ? `${name} (${notes.join(", ")})` : `${name}`;
}

/** One patch for these files, with names as git gives them. A binary file has its header only. */
export function patchOf(files: FileDiff[]): string {
  const patchFor = ({ path, status, from = path, diff }: FileDiff): string => {
    const [before, after] = [`a/${from}`, `b/${path}`].map((name) => plainText(name).replaceAll(/[\n\t]/g, " "));
    const names = `--- ${status === "added" ? "/dev/null" : before}\n+++ ${status === "deleted" ? "/dev/null" : after}`;
    return `diff --git ${before} ${after}\n${names}\n${/^@@.*/ms.exec(diff)?.[0] ?? ""}`;
  };
  return files.map(patchFor).join("");
}
