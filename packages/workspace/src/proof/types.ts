import type { CheckRun, CommandContext, CommandWatch } from "../checks/run-check.js";
import type { Commands } from "../ecosystems/detect.js";
import type { WorkspaceConfig } from "../environment/settings.js";
import type { WorkingTree } from "../git/working-tree.js";
import type { Shell } from "../sandbox/shell.js";

/** The part of a tree-sitter node that is read here. */
export interface SyntaxNode {
  id: number;
  type: string;
  text: string;
  isNamed: boolean;
  startIndex: number;
  endIndex: number;
  startPosition: { row: number };
  endPosition: { row: number };
  parent: SyntaxNode | null;
  children: SyntaxNode[];
  previousNamedSibling: SyntaxNode | null;
  childForFieldName(name: string): SyntaxNode | null;
}

/** What a code map, such as `@devflow/code-map`, knows. */
export interface CodeReader {
  /** Undefined for a language with no parser. */
  readSyntax<T>(file: string, text: string, read: (root: SyntaxNode) => T): Promise<T | undefined>;
  /** The test files that import these files, however indirectly. */
  affectedTests(files: string[]): Promise<string[]>;
  /** A file's lines as they now are, if a model may read it. */
  linesOf?(file: string): readonly string[] | undefined;
}

/** Shortens a failing command's output for a model. */
export type Fold = (finished: { command: string; exitCode: number; output: string }) => Promise<string>;

export interface CheckContext extends CommandContext, CommandWatch {
  commands: Commands;
  work: WorkingTree;
  shell: Pick<Shell, "spawn" | "setupSpawn" | "sharedDir">;
  /** Unless it names the checks, those that the change adds or touches run too. */
  config?: Pick<WorkspaceConfig, "checks" | "testPaths" | "hunkSeconds">;
  /** Without it, all tests count as affected, and a file counts as reached if a test needs it to be whole. */
  code?: CodeReader;
  fold?: Fold;
}

export interface TimedRun extends CheckRun {
  /** How long its commands took. */
  ms: number;
}

export interface Baseline extends TimedRun {
  /** Why the checks say nothing about the code. */
  broken?: string;
  /** An earlier run took it. */
  isKept?: boolean;
}

export type ProofLevel = "proven" | "checked" | "unverified";

/** An old test that the change edited or removed, and that no longer vouches for what it did. */
export interface ChangedTest {
  file: string;
  name: string;
  why: string;
  /** Its source before the change. */
  was: string;
}

export interface Proof {
  /** What holds once a reader has accepted `changedTests` and the verdict's `changedChecks`. */
  level: ProofLevel;
  reason: string;
  changes: "code" | "tests" | "docs";
  /** They fail without the source change, and pass with it. */
  provingTests: string[];
  changedTests: ChangedTest[];
  /** Places, such as `src/a.js:10-14`, that can be undone without a test failing. */
  unnoticed: string[];
  /** Hunks for which the time ran out. */
  untried: number;
  /** The project has tests, and none depends on the change. */
  lacksTest: boolean;
  /** What else the author could put right. */
  mendable: string[];
  /** The files with places that no passing test reaches, if nothing else leaves the change `unverified`. */
  unreached?: string[];
}

export interface TestCounts {
  passed: number;
  failed: number;
  skipped: number;
}

export interface Verdict {
  /** `unverified`: nothing new failed, but the checks could have missed it. */
  status: "passed" | "failed" | "unverified";
  run: CheckRun;
  /** Absent where no runner gave a report. */
  counts?: TestCounts;
  /** Failures that are new and came back when run again. */
  regressions: string[];
  /** Failures that are new and did not come back. */
  flaky: string[];
  /** Failures that were there before the change. */
  known: string[];
  /** Edits to scripts and settings that define the checks. */
  changedChecks: string[];
  /** For a model: the counts, and each new failure once. */
  text: string;
  /** Absent if the checks failed. */
  proof?: Proof;
}
