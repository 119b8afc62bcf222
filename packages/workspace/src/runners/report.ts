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
}

export type ReportedTest = Omit<TestResult, "id">;
