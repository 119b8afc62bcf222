import { expect, test } from "vitest";
import { type Language, wasmFiles } from "../src/index.js";
import { mapOf, places } from "./helpers.js";

const FILES = { "a.ts": "function pay() {}\nfunction buy() {\n  pay();\n}", "secret.ts": "key" };

test("a backend's places get text and symbol, and must exist and be allowed", async () => {
  const found = [
    { file: "a.ts", line: 4 },
    { file: "a.ts", line: 99 },
    { file: "secret.ts", line: 1 },
    { file: "../x.ts", line: 1 },
  ];
  const map = mapOf(FILES, {
    backend: { name: "fixed", callers: async () => found },
    guard: (file) => (file.endsWith("secret.ts") ? "denied" : undefined),
  });
  expect((await map.callers("pay")).calls).toEqual([
    { file: "a.ts", line: 4, text: "}", symbol: "buy", from: 2, to: 4 },
  ]);
});

test("the map answers when its backend fails", async () => {
  const map = mapOf(FILES, { backend: { name: "broken", callers: () => Promise.reject(new Error("down")) } });
  expect(places((await map.callers("pay")).calls)).toEqual(["a.ts:3"]);
});

test("a language needs only a grammar and visitors", async () => {
  const starlark: Language = {
    name: "Starlark",
    version: 1,
    grammars: { ".bzl": () => wasmFiles().find((file) => file.includes("python")) ?? "" },
    scopes: ["function_definition"],
    visit: {
      function_definition: (node, file) => void file.define(node, node.childForFieldName("name"), "function"),
      call: (node, file) => {
        const callee = node.childForFieldName("function");
        if (callee) file.call(callee.text.split("."), callee);
      },
    },
  };
  const map = mapOf({ "a.bzl": "def rule():\n  pass\nrule()", "b.bzl": "rule()" }, { languages: [starlark] });
  expect(places((await map.callers("rule")).calls)).toEqual(["a.bzl:3", "b.bzl:1?"]);
});
