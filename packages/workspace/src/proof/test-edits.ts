import path from "node:path";
import { hasInlineTests } from "../checks/inline-tests.js";
import type { TestResult } from "../runners/report.js";
import { type ChangedFile, touchesTests } from "./change.js";
import { titleOf } from "./reports.js";
import { sourcesOfTest } from "./test-source.js";

interface Located {
  /** The changed file that holds the test, or held it. */
  file?: ChangedFile;
  /** Its lines before the change, if its title stands there. Of several with that title, an edited one. */
  was?: string[];
}

export const squeezed = (text: string): string => text.replaceAll(/[\s;,]/g, "").replaceAll(/["`]/g, "'");
export const stemOf = (file = ""): string => path.posix.parse(file).name;

/** Ties the tests in reports to the text that a change edits. */
export class TestEdits {
  readonly files: ChangedFile[];
  readonly addedText: string;
  readonly #newText: string;

  constructor(private readonly change: ChangedFile[]) {
    this.files = change.filter(touchesTests);
    this.addedText = this.files.flatMap(({ testHunks }) => testHunks.flatMap(({ added }) => added)).join("\n");
    this.#newText = squeezed(this.files.map(({ after }) => after).join("\n"));
  }

  /** A report may name a compiled copy, a crate's root, or no file at all. */
  locate(test: TestResult): Located {
    const own = this.change.find(({ file }) => file === test.file);
    const others = this.files.filter(
      ({ file }) => !test.file || stemOf(file) === stemOf(test.file) || hasInlineTests(file),
    );
    for (const file of [...(own ? [own] : []), ...others]) {
      const sources = sourcesOfTest(file.before, titleOf(test));
      const was = sources.find((lines) => !this.stillHas(lines.join("\n"))) ?? sources[0];
      if (was) return { file, was };
    }
    return { file: own };
  }

  /** Whether this text stands in some changed test file, layout aside. */
  stillHas(text: string): boolean {
    return this.#newText.includes(squeezed(text));
  }

  /** Whether the change wrote or edited this test. One with a worked-out title counts if its file was edited. */
  touches(test: TestResult): boolean {
    const { file, was } = this.locate(test);
    return file !== undefined && this.files.includes(file) && !(was && this.stillHas(was.join("\n")));
  }
}
