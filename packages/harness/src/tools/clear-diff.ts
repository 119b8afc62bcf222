// To git, a change to an encrypted file is a binary one, which nobody could review.
import { decrypted } from "@devflow/workspace";
import { fileDiff } from "./file-diff.js";

const BINARY = /^(index (\w+)\.\.(\w+).*\n)Binary files (?:a\/(.+)|\/dev\/null) and (?:b\/(.+)|\/dev\/null) differ$/gm;

/** `patch`, with the lines of each file that the repository in `dir` can decrypt. */
export async function withClearText(dir: string, patch: string, redact: (text: string) => string): Promise<string> {
  let result = patch;
  for (const [whole, index, oldId = "", newId = "", from, to] of patch.matchAll(BINARY)) {
    const [before, after] = await Promise.all(
      [from && decrypted(dir, from, oldId), to && decrypted(dir, to, newId)].map(
        async (content) => (await Promise.resolve(content).catch(() => undefined)) || undefined,
      ),
    );
    if ((from && !before) || (to && !after)) continue;
    const { diff } = fileDiff({ path: `b/${to}`, from: `a/${from}`, before, after }, redact);
    if (diff) result = result.replace(whole, () => index + diff.replace(/\n$/, ""));
  }
  return result;
}
