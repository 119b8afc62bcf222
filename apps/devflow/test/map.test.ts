import { cpSync, mkdirSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import path from "node:path";
import { DEVFLOW_BIN, devflow } from "@devflow/testkit/cli";
import { scratchDir } from "@devflow/testkit/scratch";
import { execa } from "execa";
import { expect, test } from "vitest";

const cwd = scratchDir({
  "src/tax.py": "def rate():\n    return 1\n",
  "src/cart.py": "from tax import rate\n\ndef total():\n    return rate()\n",
  "tests/test_cart.py": "from cart import total\n\ndef test_total():\n    assert total()\n",
});

test.each([
  [["callers", "rate"], [{ file: "src/cart.py", line: 4, symbol: "total", text: "return rate()" }]],
  [["callers", "nothing"], []],
  [["callees", "total"], [{ file: "src/tax.py", line: 1 }]],
  [["definition", "rate"], [{ file: "src/tax.py", line: 1, to: 2 }]],
  [["impact", "rate", "--depth", "2"], { tests: ["tests/test_cart.py"] }],
  [["outline", "src/cart.py"], [{ symbol: "total", from: 3, to: 4 }]],
  [["search", "assert", "--path", "tests"], [{ file: "tests/test_cart.py", line: 4 }]],
  [
    ["files", "*cart*"],
    ["src/cart.py", "tests/test_cart.py"],
  ],
  [["read", "src/tax.py#rate"], [{ text: "def rate():\n    return 1" }]],
])("devflow map %j --json", async (args, expected) => {
  const { stdout, exitCode } = await devflow(["map", ...args, "--json"], { cwd });
  expect(JSON.parse(stdout)).toMatchObject(expected);
  expect(exitCode).toBe(0);
});

test.each([[["read", "tax.py"]], [["outline", "../x.py"]], [["impact", "rate", "--depth", "0"]]])(
  "bad input %j exits 2",
  async (args) => {
    expect((await devflow(["map", ...args], { cwd })).exitCode).toBe(2);
  },
);

test("the bundle needs only ripgrep beside it, and no parser for files it has seen", async () => {
  const installed = scratchDir({ "package.json": '{"type": "module"}' });
  const dist = path.dirname(DEVFLOW_BIN);
  cpSync(dist, path.join(installed, "dist"), { recursive: true });
  mkdirSync(path.join(installed, "node_modules/@vscode"), { recursive: true });
  const ripgrep = "node_modules/@vscode/ripgrep";
  symlinkSync(realpathSync(path.join(dist, "..", ripgrep)), path.join(installed, ripgrep), "junction");
  const env = { DEVFLOW_HOME: scratchDir(), NODE_PATH: "" };
  const callers = async () =>
    (await execa("node", [path.join(installed, "dist/devflow.js"), "map", "callers", "rate"], { cwd, env })).stdout;
  expect(await callers()).toContain("src/cart.py:4 [total 3-4] return rate()");
  rmSync(path.join(installed, "dist/wasm"), { recursive: true });
  expect(await callers()).toContain("src/cart.py:4 [total 3-4] return rate()");
});
