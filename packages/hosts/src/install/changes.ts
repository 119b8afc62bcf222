import { addBlock, type Block, takeBlock } from "./blocks.js";
import { addToJson, type JsonChange, takeFromJson } from "./json-edit.js";

/** One thing that `init` puts into a file. Kept in the receipt, so that `uninstall` can take just that out again. */
export type Change =
  | JsonChange
  /** The whole file. */
  | { kind: "file"; text: string }
  | Block;

/** By path: relative to the project's root, or absolute for a file of the user's outside it. */
export type FileChanges = Record<string, Change[]>;

/** A file's content, or null when there is no such file. */
export type Content = string | null;

export const OWN_FILE_MARK = "Written by `devflow init`";

/** The content with the changes made, and those that had to be made. What the user already has is left alone. */
export function applyChanges(
  file: string,
  content: Content,
  changes: Change[],
): { content: Content; applied: Change[] } {
  const applied: Change[] = [];
  const changed = asPlainText(content, (plain) =>
    changes.reduce((text, change) => {
      const [next, made] = applyOne(file, text, change);
      if (next !== text) applied.push(made);
      return next;
    }, plain),
  );
  return { content: changed, applied };
}

/** The content without these changes. `original` tells which empty containers were there before them. */
export function revertChanges(file: string, content: Content, changes: Change[], original: Content): Content {
  return asPlainText(content, (plain) =>
    changes.reduceRight((text, change) => {
      if (text === null) return null;
      // A file that the user has edited is theirs now.
      if (change.kind === "file") return text === change.text ? null : text;
      const rest =
        change.kind === "block"
          ? takeBlock(file, text, change)
          : takeFromJson(file, text, change, original?.replace(/^\uFEFF/, "") ?? "");
      return original === null && /^\s*(\{\s*\})?\s*$/.test(rest) ? null : rest;
    }, plain),
  );
}

function applyOne(file: string, text: Content, change: Change): [Content, Change] {
  if (change.kind === "file") return [text ?? change.text, change];
  return change.kind === "block"
    ? [addBlock(file, text ?? "", change), change]
    : addToJson(file, text ?? "{}\n", change);
}

/** Edits text that has no BOM and LF line ends, and gives back what the file had. */
function asPlainText(content: Content, edit: (plain: Content) => Content): Content {
  const plain = content?.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n") ?? null;
  const edited = edit(plain);
  if (edited === plain) return content;
  if (edited === null || content === null) return edited;
  return (
    (content.startsWith("\uFEFF") ? "\uFEFF" : "") +
    (content.includes("\r\n") ? edited.replaceAll("\n", "\r\n") : edited)
  );
}
