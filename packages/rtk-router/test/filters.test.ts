import { scratchDir } from "@devflow/testkit/scratch";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { repeatsFilter } from "../src/filters/layout.js";
import { createRouter } from "../src/index.js";
import { broadSearch, cargoPassing, goFailing, goPassing, times } from "./outputs.js";

const stateDir = scratchDir();

/** The folded lines, without the closing note. */
async function fold(command, output, exitCode = 0) {
  const routed = await createRouter({ cwd: ".", stateDir, backend: "built-in" }).route({ command, output, exitCode });
  expect(routed.reason).toBe("folded");
  return routed.text.split("\n").slice(0, -2).join("\n");
}

const syncFailure = (n) =>
  `--- FAIL: TestSync${n} (0.01s)\n    a_test.go:${n + 8}: could not list the references of the source: unexpected EOF`;

const REPORTS = {
  vitest: [
    ` RUN  v4.0.0 /shop\n\n${times(40, (n) => ` \x1b[32m✓\x1b[39m cart${n}.test.ts (3 tests) 2ms`)}stdout | pay.test.ts > pays
 ✓ gateway answered in 3ms

   × pays 4ms
     → expected 1 to be 2

 FAIL  pay.test.ts > pays
AssertionError: expected 1 to be 2
 ❯ pay.test.ts:3:9
 ❯ run node_modules/runner/index.js:5:1
      2| test("pays", () => {
      3|   expect(1).toBe(2);
       |         ^
      4| });
      Tests  1 failed | 120 passed (121)
   Start at  10:00:00`,
    `stdout | pay.test.ts > pays
 ✓ gateway answered in 3ms
 FAIL  pay.test.ts > pays
AssertionError: expected 1 to be 2
 ❯ pay.test.ts:3:9
      3|   expect(1).toBe(2);
      Tests  1 failed | 120 passed (121)`,
  ],
  jest: [
    `PASS ./cart.test.js\n  cart\n${times(40, (n) => `    ✓ adds line item ${n} (1 ms)`)}
FAIL ./pay.test.js
  ● pays

    Expected: 2
    Received: 1

      2 | test("pays", () => {
    > 3 |   expect(1).toBe(2);
        |             ^

      at Object.toBe (pay.test.js:3:13)
      at process.tick (node:internal/process/task_queues:95:5)
Time:        0.4 s`,
    `FAIL ./pay.test.js
  ● pays
    Expected: 2
    Received: 1
    > 3 |   expect(1).toBe(2);
      at Object.toBe (pay.test.js:3:13)`,
  ],
  "node:test": [
    `TAP version 13\n${times(20, (n) => `# Subtest: adds ${n}\nok ${n} - adds ${n}\n  ---\n  duration_ms: 0.1\n  ...`)}# Subtest: pays
not ok 21 - pays
  ---
  duration_ms: 0.1
  actual: 1
  stack: |-
    TestContext.<anonymous> (/shop/pay.test.js:3:9)
    Test.run (node:internal/test_runner/test:1:1)
  ...
# Subtest: never ends`,
    `not ok 21 - pays
  actual: 1
    TestContext.<anonymous> (/shop/pay.test.js:3:9)
# Subtest: never ends`,
  ],
  "node:test's spec reporter": [
    `${times(40, (n) => `✔ adds line item ${n} (0.1ms)`)}✖ pays (1ms)\n  Error: declined\nprinted later\nℹ fail 1
✖ failing tests:\n\ntest at pay.test.js:2:1\n✖ pays (1ms)\n  Error: declined`,
    "printed later\nℹ fail 1\n✖ failing tests:\ntest at pay.test.js:2:1\n✖ pays (1ms)\n  Error: declined",
  ],
  pytest: [
    `====== test session starts ======\nrootdir: /shop\n\n${times(40, (n) => `test_cart.py::test_${n} PASSED   [ 50%]`)}test_pay.py::test_pays FAILED    [100%]
========= FAILURES =========
_________ test_pays _________

    def test_pays():
        paid = 1
>       assert paid == 2
E       assert 1 == 2

test_pay.py:3: AssertionError
--------- Captured stdout call ---------
a::b PASSED
========= short test summary info =========
FAILED test_pay.py::test_pays - assert 1 == 2`,
    `test_pay.py::test_pays FAILED
== FAILURES ==
__ test_pays __
>       assert paid == 2
E       assert 1 == 2
test_pay.py:3: AssertionError
-- Captured stdout call --
a::b PASSED
== short test summary info ==
FAILED test_pay.py::test_pays`,
  ],
  go: [
    `${goPassing}=== RUN   TestHangs\n=== RUN   TestLogs\n    a_test.go:4: a note\n--- PASS: TestLogs (0.00s)
${times(2, syncFailure)}--- FAIL: TestSlow (12.50s)\n    a_test.go:3: got 1\n${syncFailure(2)}\npanic: boom
testing.tRunner(0x1)
\t/usr/lib/go/src/testing/testing.go:1 +0x1
example.com/shop/pay.(*Till).Pay(0x0)
\t/shop/pay.go:7 +0x1f
FAIL
FAIL\tshop/pay\t0.015s
ok  \tshop/cart\t(cached)
ok  \tshop/tax\t0.1s\tcoverage: 80.0% of statements`,
    `=== RUN   TestHangs
=== RUN   TestLogs
    a_test.go:4: a note
--- FAIL: TestSync0
    a_test.go:8: could not list the references of the source: unexpected EOF
--- FAIL: TestSync1
    a_test.go:9: same message
--- FAIL: TestSlow (12.50s)
    a_test.go:3: got 1
--- FAIL: TestSync2
    a_test.go:10: as in TestSync0:8
panic: boom
pay.(*Till).Pay(0x0)
\t/shop/pay.go:7
FAIL\tshop/pay
ok  \tshop/tax\t0.1s\tcoverage: 80.0% of statements
[go test: 61 tests passed, 1 packages ok]`,
  ],
  cargo: [
    `   Compiling shop v0.1.0\n${cargoPassing}---- pay stdout ----\ntest gateway ... ok\nthread 'pay' panicked at src/lib.rs:3:5:
note: run with \`RUST_BACKTRACE=1\` environment variable to display a backtrace`,
    `test result: ok. 60 passed; 0 failed\n---- pay stdout ----\ntest gateway ... ok\nthread 'pay' panicked at src/lib.rs:3:5:`,
  ],
  tsc: [
    `Debugger attached.
${times(20, (n) => `a.ts(${n},1): error TS2322: Type 'string' is not assignable to type 'number'.`)}  The last one has a detail.
Waiting for the debugger to disconnect...`,
    `a.ts(0,1): error TS2322: Type 'string' is not assignable to type 'number'.
a.ts(19,1): same message
  The last one has a detail.
a.ts(1,1): same message, also at ${times(17, (n) => `a.ts(${n + 2},1)`)
      .replaceAll("\n", " ")
      .trimEnd()}`,
  ],
  eslint: [
    `/shop/a.js\n${times(20, (n) => `  ${n}:1   error  Unexpected console statement      no-console`)}\n✖ 20 problems`,
    `/shop/a.js\n ${times(20, (n) => `${n}:1`).replaceAll("\n", " ")}error Unexpected console statement no-console\n✖ 20 problems`,
  ],
  "biome behind npm": [
    `a.ts:2:1 lint/style/useConst ${"━".repeat(300)}\n  × Use const.\n    1 │ // a\n  > 2 │ let a = 1;\n      │ ^^^\n    3 │ // b
npm error Lifecycle script \`lint\` failed with error:\nnpm error code 1\nnpm error path /shop`,
    `a.ts:2:1 lint/style/useConst ━━\n  × Use const.\n  > 2 │ let a = 1;
npm error Lifecycle script \`lint\` failed with error:\nnpm error path /shop`,
  ],
};

describe.each(Object.entries(REPORTS))("%s", (_, [output, folded]) => {
  test("is known by its content, with either line end", async () => {
    expect(await fold("make test", output, 1)).toBe(folded);
    expect(await fold("npm test", output.replaceAll("\n", "\r\n"), 1)).toBe(folded);
  });

  test("keeps a line that it does not know, wherever it stands", async () => {
    const lines = output.split("\n");
    const unknown = fc.stringMatching(/^probe [ -~]{0,40}$/);
    await fc.assert(
      fc.asyncProperty(fc.nat(lines.length), unknown, async (at, line) => {
        const router = createRouter({ cwd: ".", stateDir, backend: "built-in" });
        const text = await router.fold({ command: "npm test", output: lines.toSpliced(at, 0, line).join("\n") });
        expect(text).toContain(line);
      }),
      { numRuns: 30 },
    );
  });
});

test.each([
  ["[test] $ go test", "[test]"],
  ["api:test: cache miss, executing 1f", "api:test:"],
  ["packages/api test$ go test", "packages/api test:"],
])("sees through the prefixes that follow %s", async (announcement, prefix) => {
  const output = `${announcement}\n${goFailing.replaceAll(/^(?=.)/gm, `${prefix} `)}`;
  const folded = await fold("mise run test", output, 1);
  expect(folded).toContain("\n--- FAIL: TestRefund\n    refund_test.go:5: got 4711, want 4712");
  expect(folded).not.toContain("TestItem");
});

test("a coverage table loses its padding and its fully covered files", async () => {
  const rule = `--------|---------|----------|---------|---------|${"-".repeat(300)}`;
  const head = "File    | % Stmts | % Branch | % Funcs | % Lines | Uncovered Line #s";
  const row = " pay.js |    58.5 |      100 |       0 |   59.98 | 4-7,12";
  const full = " tax.js |     100 |      100 |     100 |     100 |   ";
  expect(await fold("npm test", [rule, head.padEnd(350), rule, row.padEnd(350), full, rule, ""].join("\n"))).toBe(
    "File | % Stmts | % Branch | % Funcs | % Lines | Uncovered Line #s\n pay.js | 58.5 | 100 | 0 | 59.98 | 4-7,12\n[1 rows with full coverage]",
  );
});

test("folded repeats can be written out again", () => {
  const unfold = (folded) => {
    const lines = [];
    for (const line of folded) {
      const [, inRow, following] = /^\[(?:(\d+) times|then (\d+) lines)/.exec(line) ?? [];
      const first = lines.indexOf(lines.at(-1));
      if (inRow) lines.push(...Array(inRow - 1).fill(lines.at(-1)));
      else if (following) for (let n = 1; n <= following; n++) lines.push(lines[first + n]);
      else lines.push(line);
    }
    return lines;
  };
  fc.assert(
    fc.property(fc.array(fc.constantFrom("a", "b", "c"), { maxLength: 80, size: "max" }), (lines) => {
      expect(unfold(repeatsFilter.fold(lines, { budget: 0 }))).toEqual(lines);
    }),
  );
});

describe("search", () => {
  test("shows every file with its count, the rare ones and definitions first", async () => {
    const extra =
      "z/迁移 file.sql:7:ALTER total\nsrc/area/file0.ts:900:export function total() {\nrg: x: Permission denied\n";
    const folded = await fold("rg -n total", broadSearch + extra);
    expect(folded).toContain("z/迁移 file.sql (1)\n 7: ALTER total");
    expect(folded).toMatch(/file0\.ts \(21\) .*\b381\n/);
    expect(folded).toContain(" 900: export function total() {");
    expect(folded).toContain("rg: x: Permission denied");
    expect(folded.length).toBeLessThan(broadSearch.length * 0.3);
  });

  test("never hides a file, whatever its name", async () => {
    const name = fc.stringMatching(/^[\w.-][\w ./:-]{0,20}$/);
    await fc.assert(
      fc.asyncProperty(fc.array(name, { maxLength: 60, size: "max" }), fc.boolean(), async (names, numbered) => {
        const output = broadSearch + names.map((file) => `${file}:${numbered ? "3:" : ""}total\n`).join("");
        const folded = await fold("grep -r total .", output);
        // A colon in a name cannot be told from the one after it.
        for (const file of names) expect(folded).toContain(file.split(":")[0]);
      }),
      { numRuns: 40 },
    );
  });

  test("a listing names each folder once", async () => {
    const folded = await fold("find . -type f", `${times(400, (n) => `./src/some/deep/folder/file${n}.ts`)}./a/b.ts\n`);
    expect(folded).toBe(`./src/some/deep/folder/\n${times(400, (n) => `  file${n}.ts`)}./a/b.ts`);
  });
});

test("mocha loses its passing tests, and keeps logs, failures and their details", async () => {
  const rest = "connecting\n    1) pays\n\n  200 passing (2s)\n  1 failing\n\n  1) cart pays:\n     ✓ is expected here";
  const folded = await fold("npm test", `  cart\n${times(200, (n) => `    ✔ adds item ${n}`)}${rest}\n`, 1);
  expect(folded).toBe(rest.replaceAll("\n\n", "\n"));
});

test.each([
  ["npx ava", "  ✔ cart › adds item N"],
  ["bun test", "(pass) cart > adds item N [0.05ms]"],
  ["python -m unittest -v", "test_N (shop.CartTest.test_N) ... ok"],
  ["deno test", "adds item N ... ok (2ms)"],
  ["./gradlew test", "CartTest > addsN() PASSED"],
  [
    "mvn test",
    "[INFO] Running shop.TestN\n[INFO] Tests run: 3, Failures: 0, Errors: 0, Skipped: 0, Time elapsed: 0.1 s",
  ],
  ["dotnet test", "  Passed Shop.Cart.AddsN [< 1 ms]"],
  ["ctest", "      Start  N: adds\n N/60 Test  #N: adds ........   Passed    0.01 sec"],
  ["make test", "[ RUN      ] Cart.AddsN\n[       OK ] Cart.AddsN (0 ms)"],
  ["swift test", "Test Case 'Cart.testN' started at 10:00\nTest Case 'Cart.testN' passed (0.001 seconds)"],
  ["phpunit", "..............................  N / 900 ( 31%)"],
])("%s loses its passing tests, and keeps one that never finished", async (command, passing) => {
  const rest = "[ RUN      ] Cart.Hangs\ntest_pay (shop.PayTest.test_pay) ... FAIL";
  const output = `${times(60, (n) => passing.replaceAll(/(?<!RU)N\b/g, String(n)))}${rest}\n`;
  expect(await fold(command, output, 1)).toBe(`${rest}\n[60 lines of passing tests]`);
});

describe("with `chains`", () => {
  const tests = `\n${times(80, (n) => `    ✔ adds item ${n}`)}\n  80 passing (2s)\n`;
  const diff = `diff --git a/log b/log\n--- a/log\n+++ b/log\n@@ -1,12 +1,13 @@\n${times(12, () => "   ✔ kept\r")}+\x1b[31m\n`;
  const shown = (command, output) =>
    createRouter({ cwd: ".", stateDir, backend: "built-in", chains: true }).fold({ command, output, exitCode: 0 });

  test("checks beside a formatter and a diff are folded, and the diff stays exact", async () => {
    const text = await shown(
      "npx prettier --write a.js; git diff; npm test; git diff",
      `a.js 3ms\n${diff}${tests}${diff}`,
    );
    expect(text.replace(/\[folded.*\n/, "")).toBe(`a.js 3ms\n${diff}  80 passing (2s)\n${diff}`);
  });

  test.each([
    "cat log; npm test",
    "npm test; git show HEAD:log",
    "npm test; git diff --word-diff",
    "npm test && git commit -am x",
    "npm run deploy && npm test",
    "npm test | tail -99; git diff",
    "DEVFLOW_NATIVE=1 npm test; git diff",
    "npx prettier --write . && git diff",
  ])("%s stays native", async (command) => expect(await shown(command, tests)).toBe(tests));
});
