import fc from "fast-check";
import { parse } from "jsonc-parser";
import { expect, test } from "vitest";
import { applyChanges, revertChanges } from "../src/install/changes.js";

const CHANGES = [
  { kind: "add", at: ["permissions", "allow"], value: "ours" },
  { kind: "add", at: ["hooks", "Stop"], value: { hooks: [{ command: "devflow-hook.cjs" }] } },
  { kind: "set", at: ["mcpServers", "devflow"], value: { args: ["--hooked"] } },
];

const list = fc.array(fc.stringMatching(/^[a-z]{1,3}$/), { maxLength: 2 });
const settings = fc.record(
  {
    model: fc.string().filter((text) => !text.includes("/*")),
    permissions: fc.record({ allow: list, deny: list }, { requiredKeys: [] }),
    hooks: fc.record({ Stop: list }, { requiredKeys: [] }),
    mcpServers: fc.record({ devflow: list, other: list }, { requiredKeys: [] }),
  },
  { requiredKeys: [] },
);

test("changes merge into any layout and come out again, keeping every value and comment", () => {
  const layout = fc.constantFrom("", "  ", "\t");
  const commented = fc.array(fc.constantFrom("", " // c", " /* c */"), { minLength: 40, maxLength: 40 });
  fc.assert(
    fc.property(settings, layout, commented, (value, indent, comments) => {
      const lines = JSON.stringify(value, null, indent).split("\n");
      const original = `${lines.map((line, at) => line + comments[at].replace("c", `c${at}.`)).join("\n")}\n`;
      const commentsOf = (text) => text.match(/\/[/*] c\d+\./g);
      const read = (text) => {
        const errors = [];
        return { value: parse(text, errors), errors, comments: commentsOf(text) };
      };

      const { content, applied } = applyChanges("f", original, CHANGES);
      expect(read(content)).toMatchObject({
        value: { mcpServers: { devflow: CHANGES[2].value } },
        errors: [],
        // Comments inside an entry that ours replaces come back with it.
        ...(!value.mcpServers?.devflow && { comments: commentsOf(original) }),
      });
      expect(applyChanges("f", content, CHANGES).content).toBe(content);
      expect(read(revertChanges("f", content, applied, original))).toEqual(read(original));
    }),
  );
});

test("whatever is written among a config's blocks outlives them", () => {
  const blocks = [
    { kind: "block", place: "start", text: 'personality = "none"\n' },
    { kind: "block", place: "end", text: '[mcp_servers.devflow]\nargs = ["--hooked"]\n' },
  ];
  const keys = ['model = "m"\n', "# note\n", 'list = [\n  ["a"],\n]\n', 'text = """\n# <<< devflow settings\n"""\n'];
  const tables = ["[features]\na = true\n", '[mcp_servers.mine]\npersonality = "none"\n', "[[skills]]\n", "# more\n"];
  const parts = (list) => fc.tuple(fc.shuffledSubarray(list), fc.nat(list.length));
  fc.assert(
    fc.property(parts(keys), parts(tables), fc.constantFrom("\n", "\r\n"), (ownKeys, ownTables, lineEnd) => {
      const around = ([own, at]) => `${own.slice(0, at).join("")}$&${own.slice(at).join("")}`;
      const { content, applied } = applyChanges("config.toml", "", blocks);
      const edited = content
        .replace("# <<< devflow server\n", around(ownTables))
        .replace("# <<< devflow settings\n", around(ownKeys))
        .replaceAll("\n", lineEnd);
      expect(applyChanges("config.toml", edited, blocks).content).toBe(edited);
      expect(revertChanges("config.toml", edited, applied, "")).toBe(
        [...ownKeys[0], ...ownTables[0]].join("").replaceAll("\n", lineEnd),
      );
    }),
  );
});
