import { chmodSync, linkSync, lstatSync, readFileSync, statSync, symlinkSync, truncateSync } from "node:fs";
import { execaSync } from "execa";
import { describe, expect, test } from "vitest";
import { type FileChange, LIMITS } from "../src/index.js";
import { codes, edit, project } from "./project.js";

const posix = process.platform !== "win32";

describe("text", () => {
  test.each([
    ["LF typed, CRLF on disk", "a\r\nb\r\nc\r\n", "a\nb", "a\nx\nb", "a\r\nx\r\nb\r\nc\r\n"],
    ["CRLF typed, LF on disk", "a\nb\n", "a\r\nb", "a\r\nx\r\nb", "a\nx\nb\n"],
    ["a match that starts at a CRLF", "a\r\nb\r\n", "\nb", "", "a\r\n"],
    ["a last line with no ending", "a\r\nb", "b", "b\nc", "a\r\nb\r\nc"],
    ["CR endings", "a\rb\rc", "a\nb", "a\nx\nb", "a\rx\rb\rc"],
    ["mixed endings inside the match", "a\r\nb\nc\r\nd\n", "a\nb\nc\nd", "a\nB\nB\nc\nd", "a\r\nB\nB\nc\r\nd\n"],
    ["mixed lines moved down", "a\r\nb\nc\r\nd\n", "a\nb\nc\nd", "z\na\nb\nc\nD", "z\r\na\r\nb\nc\r\nD\n"],
    ["a mixed line removed", "a\r\nb\nc\r\n", "a\nb\nc", "a\nc", "a\r\nc\r\n"],
    ["a file of only a BOM filled", "\ufeff", "", "a\n", "\ufeffa\n"],
    ["a line added after the last CRLF line", "a\r\nb\n", "a\n", "a\nx\n", "a\r\nx\r\nb\n"],
    ["endings changed on purpose", "a\r\nb\r\n", "a\r\nb\r\n", "a\nb\n", "a\nb\n"],
    ["a lone CR is text", "a\rb\nc\n", "c", "d", "a\rb\nd\n"],
    ["a BOM that is typed", "\ufeffa\n", "\ufeffa", "b", "\ufeffb\n"],
    ["a BOM typed only in new_str", "\ufeffa\n", "a", "\ufeffb", "\ufeffb\n"],
    ["all the text removed", "\ufeffa\n", "a\n", "", "\ufeff"],
    ["an empty file filled", "", "", "a\r\n", "a\r\n"],
    ["wide characters", "树🌲\ufffd n", " n", " 二🌳", "树🌲\ufffd 二🌳"],
    ["replacement patterns", "x", "x", "$& $1 \\1", "$& $1 \\1"],
  ])("%s", async (_, before, old, now, after) => {
    const { editor, read } = project({ "文 件.txt": before });
    expect(codes(await editor.apply([edit("文 件.txt", old, now)]))).toBe("applied");
    expect(read("文 件.txt")).toBe(after);
  });

  test.each([
    ["Latin-1", Buffer.from("caf\xe9 n", "latin1"), edit("a", "n", "m"), "unfit-file"],
    ["UTF-16", Buffer.from("\ufeffn", "utf16le"), edit("a", "n", "m"), "unfit-file"],
    ["UTF-16 with no BOM", Buffer.from("in", "utf16le"), edit("a", "n", "m"), "unfit-file"],
    ["half a pair in old_str", "\ufffd", edit("a", "\ud83c", "m"), "bad-text"],
    ["half a pair in new_str", "n", edit("a", "n", "\udf32"), "bad-text"],
    ["NUL in new_str", "n", edit("a", "n", "\0"), "bad-text"],
    ["twins that differ in their endings", "a\r\nb a\nb", edit("a", "a\nb", "c"), "wrong-count"],
    ["counted matches that overlap", "aaa", edit("a", "aa", "b", 2), "overlap"],
    ["fewer matches than counted", "a a", edit("a", "a", "b", 3), "wrong-count"],
    ["a count of none", "a", edit("a", "b", "c", 0), "bad-text"],
    ["an empty old_str", "a", edit("a", "", "b"), "file-exists"],
    ["a batch that changes nothing", "a", edit("a", "a", "a"), "no-change"],
  ])("refuses %s", async (_, content, entry, code) => {
    const { editor, at } = project({ a: content });
    expect(codes(await editor.apply([entry]))).toEqual([code]);
    expect(readFileSync(at("a"))).toEqual(Buffer.from(content));
  });

  test("replaces counted matches and creates files in one transaction, and reports the lines", async () => {
    const seen: FileChange[] = [];
    const { editor, tree, at } = project({ a: "x\nkeep\nx\n" }, { onCommit: (changes) => seen.push(...changes) });
    await editor.apply([edit("a", "x\n", "y\ny\n", 2), edit("new/deep/b", "", "b\n"), edit("empty", "", "")]);
    expect(tree()).toEqual({ a: "y\ny\nkeep\ny\ny\n", new: null, "new/deep": null, "new/deep/b": "b\n", empty: "" });
    expect(seen[0]).toEqual({
      path: at("a"),
      created: false,
      edits: [1, 3].map((line) => ({ line, removedLines: 1, addedLines: 2 })),
    });
  });

  test("refuses two texts for one new file, and a new file that is also a new folder", async () => {
    const { editor, tree } = project();
    expect(codes(await editor.apply([edit("a", "", "1"), edit("./a", "", "2")]))).toEqual(["overlap"]);
    expect(codes(await editor.apply([edit("a", "", "1"), edit("a/b/c", "", "2")]))).toEqual(["overlap"]);
    expect(tree()).toEqual({});
  });

  test("write keeps a file's BOM and line endings", async () => {
    const { editor, read } = project({ a: "\ufeffone\r\n" });
    await editor.write("a", "two\nthree\n");
    expect(read("a")).toBe("\ufefftwo\r\nthree\r\n");
    expect(await editor.write("a", "two\nthree\n")).toMatchObject({ status: "applied", files: [] });
  });
});

describe.runIf(posix)("files (POSIX only)", () => {
  test("keep their mode and their links, and two names are one file", async () => {
    const { editor, at, read } = project({ real: "a b c", script: "a", ["n".repeat(255)]: "a" });
    chmodSync(at("script"), 0o2750);
    symlinkSync("real", at("soft"));
    linkSync(at("real"), at("hard"));
    const batch = [edit("real", "a", "A"), edit("soft", "b", "BB"), edit("hard", "c", ""), edit("script", "a", "b")];
    expect(codes(await editor.apply([...batch, edit("n".repeat(255), "a", "b")]))).toBe("applied");
    expect([read("real"), read("hard")]).toEqual(["A BB ", "A BB "]);
    expect(lstatSync(at("soft")).isSymbolicLink()).toBe(true);
    expect(statSync(at("script")).mode & 0o7777).toBe(0o2750);
    expect(codes(await editor.apply([edit("soft", "A B", "x"), edit("hard", "BB", "y")]))).toEqual(["overlap"]);
  });

  test("never change under a name outside the roots", async () => {
    const [{ editor, at, read }, backup] = [project({ a: "old", b: "old" }), project({})];
    for (const name of ["a", "b"]) linkSync(at(name), backup.at(name));
    linkSync(at("b"), at("twin"));
    expect(codes(await editor.apply([edit("a", "old", "new")]))).toBe("applied");
    expect(codes(await editor.apply([edit("b", "old", "new")]))).toEqual(["not-written"]);
    expect([read("a"), read("b"), backup.read("a"), backup.read("b")]).toEqual(["new", "old", "old", "old"]);
    await editor.undo();
    expect(read("a")).toBe("old");
  });

  test("that are FIFOs, folders, loops or read-only are refused", async () => {
    const { editor, at } = project({ "folder/a": "", locked: "a" });
    execaSync("mkfifo", [at("fifo")]);
    symlinkSync("loop", at("loop"));
    chmodSync(at("locked"), 0o444);
    const result = await editor.apply(["fifo", "folder", "loop", "locked"].map((name) => edit(name, "a", "b")));
    expect(codes(result)).toEqual(["unfit-file", "unfit-file", "forbidden", "unfit-file"]);
  });
});

test("refuses what is past each limit", async () => {
  const { editor, at, read } = project({ a: "x ".repeat(1000), huge: "" });
  truncateSync(at("huge"), LIMITS.fileBytes + 1);
  for (const batch of [
    Array.from({ length: LIMITS.entries + 1 }, () => edit("a", "x", "y")),
    Array.from({ length: LIMITS.files + 1 }, (_, name) => edit(`${name}`, "", "y")),
    [edit("a", "x", "y", LIMITS.matches + 1)],
    [edit("b", "", "y".repeat(LIMITS.requestBytes + 1))],
    [edit("huge", "x", "y")],
    [edit("a", "x", "y".repeat(8_000_000), 1000)],
  ]) {
    expect(codes(await editor.apply(batch))).toEqual(["limit"]);
  }
  expect(read("a")).toBe("x ".repeat(1000));
});
