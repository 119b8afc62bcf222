import { existsSync } from "node:fs";
import path from "node:path";
import { callTool, type Tool } from "@devflow/core/tool";
import { isImageName } from "../tools/images.js";

const MENTION = /(?<![\w@.\\/-])@(?:"([^"\n]+)"|([^\s"'`,;，。；：！？、）]+))/g;
const PLACE = /(:\d+(-\d+)?|#.*)$/;

/** The `@path` mentions that name something in `dir`, as targets for `read`. Decorators and package names name nothing. */
export function mentionsIn(text: string, dir: string): string[] {
  const targets = [...text.matchAll(MENTION)].flatMap(([, quoted, bare = ""]) =>
    (quoted ? [quoted] : [bare, bare.replace(/(?<![.:!?)\]])[.:!?)\]]+$/, "")])
      .filter((target) => target && existsSync(path.resolve(dir, target.replace(PLACE, ""))))
      .slice(0, 1),
  );
  return [...new Set(targets)].filter((target) => !isImageName(target));
}

/** Through the model's own tool, so that the same files are hidden and what was shown is not read again. */
export async function readMentions(
  text: string,
  dir: string,
  read: Tool,
  warn: (text: string) => void,
): Promise<string> {
  const targets = mentionsIn(text, dir);
  if (targets.length === 0) return "";
  const result = await callTool(read, { targets });
  if (result.isError) warn(`Not attached: ${result.text}`);
  return `What the user mentioned, as read shows it:\n${result.text}`;
}
