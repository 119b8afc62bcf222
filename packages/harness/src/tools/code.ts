import { type BatchEditor, createBatchEditor } from "@devflow/batch-edit";
import { type CodeMap, createCodeMap, editLocator, newSyntaxErrors, type SeenLines } from "@devflow/code-map";
import { inputError } from "@devflow/core/errors";
import { confine, isInside } from "@devflow/core/paths";
import type { Plugins } from "./plugins.js";

/** The files that roles read and edit. */
export interface Code {
  /** Made on first use, as the folder may not exist yet. */
  readonly map: CodeMap;
  editor(
    options?: Pick<Parameters<typeof createBatchEditor>[0], "guard" | "onCommit"> & { seen?: SeenLines | undefined },
  ): BatchEditor;
  /** The real path of a file that tools may read. Throws for any other. */
  locate(name: string): string;
  /** Looks again for the files that no tool may touch. */
  findHidden(): Promise<void>;
}

interface CodeOptions {
  dir: string;
  /** By default, the journal that `devflow undo` reads. */
  journalDir?: string;
  plugins: Pick<Plugins, "languages" | "backends" | "validators">;
  listHidden(): Promise<string[]>;
}

export function openCode({ dir, journalDir, plugins, listHidden }: CodeOptions): Code {
  let hidden: string[] = [];
  let map: CodeMap | undefined;
  const whyHidden = (realPath: string): string | undefined =>
    hidden.some((each) => isInside(each, realPath)) ? "it may hold secrets, and is hidden" : undefined;
  return {
    get map(): CodeMap {
      map ??= createCodeMap({
        root: dir,
        languages: plugins.languages,
        backend: plugins.backends[0],
        guard: whyHidden,
      });
      return map;
    },
    editor({ guard, onCommit, seen } = {}): BatchEditor {
      return createBatchEditor({
        locator: editLocator(this.map, { languages: plugins.languages, seen }),
        roots: [dir],
        cwd: dir,
        journalDir,
        onCommit,
        validators: [{ name: "syntax", validate: newSyntaxErrors }, ...plugins.validators],
        guard: (realPath) => whyHidden(realPath) ?? guard?.(realPath),
      });
    },
    locate(name): string {
      const file = confine(dir, name);
      const why = whyHidden(file);
      if (why) throw inputError("hidden-file", `${name}: ${why}.`);
      return file;
    },
    async findHidden(): Promise<void> {
      hidden = await listHidden();
    },
  };
}
