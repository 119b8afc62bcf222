import { anyOf, type Filter, indentOf } from "./filter.js";

const VITEST_NOISE = anyOf(
  /^ +[✓√] .*(\d ?m?s|\(\d+ tests?( \| \d+ \w+)*\))$/,
  /^ [✓√] .+ > [^(]*$/,
  /^ RUN {2}v\d/,
  /^ +(Start at|Duration) {2}\d/,
  /^⎯+(\[\d+\/\d+\]⎯)?$/,
);
const VITEST_SOURCE = /^ +\d+\|( |$)/;
const VITEST_POINTER = /^ +\| +\^+$/;

export const vitestFilter: Filter = {
  name: "vitest",
  detect: /^ (RUN {2}v\d|Test Files {2}\d|[✓√] \S+\.(test|spec)\.\w+ [(>])/m,
  rtk: "vitest",
  fold(lines): string[] {
    // The list of failures at the top is repeated, with more detail, under "Failed Tests".
    const detailed = new Set(lines.flatMap((line) => (/^ FAIL /.test(line) ? line.split(" > ").slice(-1) : [])));
    const messages = new Set(lines.flatMap((line) => /^\w*Error: (.*)/.exec(line)?.[1] ?? []));
    let printed = false;
    let inFrame = false;
    return lines.filter((line, at) => {
      printed = /^std(out|err) \| /.test(line) || (printed && line !== "");
      if (printed) return true;
      const isSource = VITEST_SOURCE.test(line);
      inFrame = /^ ❯ .*:\d+:\d+$/.test(line) || (inFrame && (isSource || VITEST_POINTER.test(line)));
      if (inFrame && isSource) return VITEST_POINTER.test(lines[at + 1] ?? "");
      const failure = /^ {3,}× (.*) \d+ms$/.exec(line)?.[1]?.split(" > ").at(-1);
      const message = /^ +→ (.*)/.exec(line)?.[1];
      return !(VITEST_NOISE.test(line) || (failure && detailed.has(failure)) || (message && messages.has(message)));
    });
  },
};

/** Headings that lead to a passing test go with it; a failure's details repeat its own. */
function dropHeadings(kept: string[], passed: string, treeStart: number): void {
  for (let depth = indentOf(passed) - 2; depth > 0 && kept.length > treeStart; depth -= 2) {
    const above = kept.at(-1) ?? "";
    if (indentOf(above) !== depth || /^ +([✕×○✎]|\d+\) |- )/.test(above)) break;
    kept.pop();
  }
}

const JEST_NOISE = /^( ?PASS +\S|Snapshots: +0 total$|Time: +\d|Ran all test suites)/;
const JEST_PASSED = /^ +[✓√] /;

export const jestFilter: Filter = {
  name: "jest",
  detect: /^(Test Suites: +\d| ?(PASS|FAIL) +\S+\.[cm]?[jt]sx?\b)/m,
  fold(lines): string[] {
    const kept: string[] = [];
    // Where the list of one file's tests starts in `kept`, while that list lasts.
    let treeStart: number | undefined;
    let inFailure = false;
    for (const line of lines) {
      if (!/^ {2}(?!●|console\.)/.test(line)) treeStart = undefined;
      if (/^ ?(PASS|FAIL) |^ {2}(●|console\.)/.test(line)) inFailure = /^ {2}● (?!Console$)/.test(line);
      if (treeStart !== undefined && JEST_PASSED.test(line)) {
        dropHeadings(kept, line, treeStart);
      } else if (!JEST_NOISE.test(line) && !(inFailure && /^ {4,}\d+ \|( |$)/.test(line))) kept.push(line);
      if (/^ ?(PASS|FAIL) +\S/.test(line)) treeStart = kept.length;
    }
    return kept;
  },
};

export const mochaFilter: Filter = {
  name: "mocha",
  detect: /^ {2}\d+ passing \(\d+m?s?\)$/m,
  fold(lines): string[] {
    const end = lines.findLastIndex((line) => /^ {2}\d+ passing \(/.test(line));
    const kept: string[] = [];
    for (const [at, line] of lines.entries()) {
      if (at < end && /^ {2,}[✓✔√] /.test(line)) dropHeadings(kept, line, 0);
      else kept.push(line);
    }
    return kept;
  },
};

const NODE_NOISE = anyOf(
  /^TAP version \d+$/,
  /^ *1\.\.\d+$/,
  /^[#ℹ] ((suites|cancelled|skipped|todo) 0|duration_ms [\d.]+)$/,
  /^ *✔ .* \([\d.]+ms\)$/,
);
const TAP_DETAIL_NOISE = anyOf(
  /^ +(---|\.\.\.|stack: \|-|duration_ms: [\d.]+|type: '(test|suite)'|name: 'AssertionError')$/,
  /^ +(failureType: '(testCodeFailure|subtestsFailed)'|code: 'ERR_(ASSERTION|TEST_FAILURE)')$/,
  /^ +([\w$. <>[\]]+ \()?(node:[\w/]+:\d+:\d+|<anonymous>|index \d+)\)?$/,
);

export const nodeTestFilter: Filter = {
  name: "node-test",
  detect: /^(TAP version \d+|ℹ tests \d+|✔ .* \([\d.]+ms\))$/m,
  fold(lines): string[] {
    const finished = new Set(lines.flatMap((line) => /^ *(?:not )?ok \d+ - (.*?)(?: # .*)?$/.exec(line)?.[1] ?? []));
    const passed = new Set(lines.flatMap((line) => /^ *[✔▶] (.*) \([\d.]+ms\)$/.exec(line)?.[1] ?? []));
    // The spec reporter prints each failure where it happens and again at the end.
    const recap = lines.lastIndexOf("✖ failing tests:");
    const recapped = new Set(recap < 0 ? [] : lines.slice(recap).map((line) => line.trim()));
    let inRecapped = false;
    let inDetails = false;
    return lines.filter((line, at) => {
      inRecapped = at < recap && recapped.has(line.trim()) && (inRecapped || /^ *✖ /.test(line));
      if (inRecapped) return false;
      inDetails ||= /^ +---$/.test(line) && /^ *(not )?ok \d/.test(lines[at - 1] ?? "");
      if (inDetails) {
        inDetails = !/^ +\.\.\.$/.test(line);
        return !TAP_DETAIL_NOISE.test(line);
      }
      // A test that started and never finished may be the one that hung or crashed.
      const started = /^ *# Subtest: (.*)/.exec(line)?.[1];
      const suite = /^ *▶ (.*)/.exec(line)?.[1];
      if (started !== undefined) return !finished.has(started);
      if (suite !== undefined) return !passed.has(suite);
      return !NODE_NOISE.test(line) && !/^ *ok \d+ - (?!.* # (SKIP|TODO))/.test(line);
    });
  },
};

export const biomeFilter: Filter = {
  name: "biome",
  detect: /^\S+:\d+:\d+ \S+ .*━{10}$/m,
  fold(lines): string[] {
    const isContext = (line = ""): boolean => /^ {4,}\d+ │( |$)/.test(line);
    const isMarked = (line = ""): boolean => /^ +> +\d+ │ /.test(line);
    // A suggested fix also numbers its lines, but marks none with ">", so only lines near a mark are context.
    return lines.filter((line, at) => !(isContext(line) && lines.slice(Math.max(0, at - 3), at + 3).some(isMarked)));
  },
};

const COVERAGE_ROW = /^[^|]*(\| +([\d.]+|% \w+) ){4}\|[^|]*$/;

const FULLY_COVERED = /^ [^|]*(\| +100 ){4}\| *$/;

/** Istanbul pads every row of its table to the longest list of uncovered lines. */
export const coverageFilter: Filter = {
  name: "coverage",
  detect: /^File +\| % Stmts \|/m,
  fold(lines): string[] {
    const kept = lines
      .filter((line) => !/^(-+\|){5}-+$/.test(line) && !FULLY_COVERED.test(line))
      .map((line) => (COVERAGE_ROW.test(line) ? line.replaceAll(/(?<=\S) +/g, " ").trimEnd() : line));
    const covered = lines.filter((line) => FULLY_COVERED.test(line)).length;
    return covered > 0 ? [...kept, `[${covered} rows with full coverage]`] : kept;
  },
};

/** What each Node process prints in a terminal whose editor attaches its debugger. */
const INSPECTOR = /^(Debugger attached\.|Waiting for the debugger to disconnect\.{3})$/m;

export const inspectorFilter: Filter = {
  name: "node-inspector",
  detect: INSPECTOR,
  fold: (lines) => lines.filter((line) => !INSPECTOR.test(line)),
};

/** npm's account of a failed script repeats the folder, the workspace and the command. */
export const npmFilter: Filter = {
  name: "npm",
  detect: /^npm error Lifecycle script /m,
  fold: (lines) => lines.filter((line) => !/^npm error (code \d+$|command failed$|(location|workspace) )/.test(line)),
};

const FRAME = /^ +(at|❯) \S/;

/** Drops the runtime's stack frames, and those of dependencies except the one that threw. */
export const nodeStackFilter: Filter = {
  name: "node-stack",
  detect: /node_modules[\\/]|node:\w/,
  fold: (lines) =>
    lines.filter((line, at) => {
      if (!FRAME.test(line) || line.endsWith("{")) return true;
      if (/[ (]node:[\w/]+:\d+:\d+\)?$|\((<anonymous>|index \d+)\)$/.test(line)) return false;
      return !(/node_modules[\\/]/.test(line) && FRAME.test(lines[at - 1] ?? ""));
    }),
};
