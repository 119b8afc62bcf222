// Outside Linux, ACLs cannot be read and no program can be kept out of a file. Linux's own tools stand in for theirs.
import { linkSync, statSync } from "node:fs";
import { execaSync } from "execa";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { codes, edit, project } from "./project.js";

describe.skipIf(execaSync("setfacl", ["--version"], { reject: false }).failed)("as on macOS (needs acl)", () => {
  beforeEach(() => void vi.spyOn(process, "platform", "get").mockReturnValue("darwin"));
  afterEach(() => vi.restoreAllMocks());

  test("a file is replaced, moved and restored with its ACL", async () => {
    const names = ["edited", "both", "linked", "gone"];
    const { editor, at, tree } = project(Object.fromEntries(names.map((name) => [name, "one"])));
    linkSync(at("linked"), at("twin"));
    execaSync("setfacl", ["-m", "u:1234:rw,g::-", ...names.map(at)]);
    const aclsOf = (...files) => files.map((name) => execaSync("getfacl", ["-cnp", at(name)]).stdout);
    const [acls, before, { ino }] = [aclsOf(...names), tree(), statSync(at("edited"))];
    const moves = ["both", "linked"].map((name) => ({ file_path: name, op: "move", new_str: `${name}2` }));
    const batch = [edit("edited", "one", "1"), edit("both", "one", "1"), ...moves, { file_path: "gone", op: "delete" }];

    expect(codes(await editor.apply(batch))).toBe("applied");
    expect(tree()).toEqual({ edited: "1", both2: "1", linked2: "one", twin: "one" });
    expect(statSync(at("edited")).ino).not.toBe(ino);
    expect(aclsOf("edited", "both2", "linked2")).toEqual(acls.slice(1));
    await editor.undo();
    expect([tree(), aclsOf(...names)]).toEqual([before, acls]);
  });

  test("a hard-linked file is refused", async () => {
    const { editor, at, read } = project({ a: "one" });
    linkSync(at("a"), at("twin"));
    const { failures } = await editor.apply([edit("a", "one", "1")]);
    expect([failures[0].message, read("a")]).toEqual([expect.stringContaining("DEVFLOW_WRITE_UNLOCKED"), "one"]);
  });
});
