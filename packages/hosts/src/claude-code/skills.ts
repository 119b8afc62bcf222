import { existsSync } from "node:fs";
import path from "node:path";
import type { HostSettings } from "@devflow/batch-edit/host-rules";
import { fieldsOf } from "@devflow/hook-cli";
import { userFolder } from "../claude-like/install.js";
import type { Change } from "../install/changes.js";

/** Built-in skills whose names say what they do, and whose descriptions together are longer than all that DevFlow adds. */
const LONGEST = ["claude-api", "code-review", "dataviz", "update-config"];

/** Keeps the prompt from growing where the mod does not load. The model can still use each skill. */
export function skillSettings(root: string, usersOwn: HostSettings[]): Change[] {
  const isUsersOwn = (skill: string): boolean =>
    [path.join(root, ".claude"), userFolder("claude-code")].some((folder) =>
      [`skills/${skill}`, `commands/${skill}.md`].some((file) => existsSync(path.join(folder, file))),
    );
  return LONGEST.filter(
    (skill) => !isUsersOwn(skill) && !usersOwn.some(({ skillOverrides }) => skill in fieldsOf(skillOverrides)),
  ).map((skill) => ({ kind: "set", at: ["skillOverrides", skill], value: "name-only" }));
}
