/** What a failure blames, other than the code. */
export type Need = "secrets" | "network" | "program" | "package" | "sandbox";

export interface SourceLine {
  /** From the repository's root. */
  file: string;
  line: number;
}

export interface TestResult {
  /** Unique in its report, and the same in every run. */
  id: string;
  /** Suites and title, joined by " > ". */
  name: string;
  /** From the repository's root. */
  file?: string;
  status: "passed" | "failed" | "skipped";
  /** The assertion that failed. */
  message?: string;
  /** Where it failed, innermost first. */
  places?: SourceLine[];
  needs?: Need;
  /** How long it took. Only runners that can be narrowed to single tests tell. */
  ms?: number;
}

/** A test file or a package that did not load or compile, or a failure outside any test. */
export interface LoadError {
  file?: string;
  message: string;
  places?: SourceLine[];
  needs?: Need;
}

/** What the runners of one command reported. Plain JSON. */
export interface TestReport {
  tests: TestResult[];
  loadErrors: LoadError[];
  /** The project's files that the tests loaded, where the runner tells. */
  loaded?: string[];
}

interface Traced {
  /** The calls that led to a failure, innermost first, where its message lacks them. */
  trace?: string;
}

export type ReportedTest = Omit<TestResult, "id" | "needs" | "places"> & Traced;

/** One thing that a report says, as it says it. Where it names no file, `owner` is a class or a path to look for. */
export type Entry =
  { test: ReportedTest & { owner?: string } } | { error: Omit<LoadError, "needs" | "places"> & Traced };
