import path from "node:path";
import type { CallKind, RecordedCall } from "../rounds/round.js";
import { asObject, asObjects, asString } from "../transcripts/readers/fields.js";
import type { JsonObject } from "../transcripts/readers/types.js";

/** Judges a shell command, as `classify` of `@devflow/rtk-router` does. */
export type CommandClassifier = (command: string) => {
  route: "native" | "compress";
  kind: "check" | "search" | "read" | "write" | "other";
};

type CallPurpose = Pick<RecordedCall, "kind" | "subject" | "files" | "edit" | "foldable">;

const TOOLS: [kind: CallKind, names: string, edit?: RecordedCall["edit"]][] = [
  ["read", "read read_file read_many_files notebookread"],
  ["search", "grep glob ls find search recall grep_search grep_files search_file_content search_content search_file"],
  ["search", "list_directory list_dir list_files"],
  ["edit", "edit replace replace_in_file", "single"],
  ["edit", "multiedit apply_patch replace_batch notebookedit", "batch"],
  ["edit", "write write_file write_to_file", "write"],
  ["shell", "bash shell shell_command exec_command execute_command run_shell_command"],
  ["todo", "todowrite todoread taskcreate taskupdate tasklist taskget update_plan write_todos"],
  ["subagent", "task agent explore"],
];
const TOOL_BY_NAME = new Map(
  TOOLS.flatMap(([kind, names, edit]) => names.split(" ").map((name) => [name, { kind, edit }])),
);

const OWN_MCP_PREFIX = /^(mcp_+)?devflow_+/;
const PATCHED_FILE = /^\*\*\* (Add|Update|Delete) File: (.+)$/gm;
const FILE_NAME = /^[^-].*\.[A-Za-z]\w{0,7}$/;

/** What a call does, from the names and arguments that the known hosts use. */
export function purposeOf(name: string, input: unknown, cwd: string, classify?: CommandClassifier): CallPurpose {
  const args = asObject(input);
  const { kind, edit } = TOOL_BY_NAME.get(name.toLowerCase().replace(OWN_MCP_PREFIX, "")) ?? { kind: "other" };
  const resolved = (files: string[]): string[] => [
    ...new Set(files.map((file) => absolute(file, asString(args.workdir) || cwd))),
  ];
  const purpose: CallPurpose = { kind, subject: name, files: [], edit, foldable: false };

  if (kind === "read" || kind === "edit") {
    const patch = asString(args.input ?? input);
    const patched = patch ? [...patch.matchAll(PATCHED_FILE)] : [];
    purpose.files = resolved(patch ? patched.map((match) => match[2] ?? "") : namedFiles(args));
    purpose.subject = purpose.files.join(", ") || name;
    if (patch && patched.every((match) => match[1] === "Add")) purpose.edit = "write";
  } else if (kind === "search") {
    purpose.subject = asString(args.pattern ?? args.query ?? args.path ?? args.dir_path) || JSON.stringify(args);
  } else if (kind === "shell") {
    purpose.subject = commandOf(args);
    const verdict = classify?.(purpose.subject);
    if (verdict && verdict.kind !== "write" && verdict.kind !== "other") purpose.kind = verdict.kind;
    if (verdict?.kind === "read")
      purpose.files = resolved(purpose.subject.split(/[\s'";|&]+/).filter((word) => FILE_NAME.test(word)));
    purpose.foldable = verdict?.route === "compress";
  }
  return purpose;
}

function namedFiles(args: JsonObject): string[] {
  const list = args.targets ?? args.paths;
  const blockPlaces = [...asString(args.blocks).matchAll(/^@@ (?:[a-z]+ )?([^-\s]\S*)/gm)].map(([, place]) => place);
  return [
    args.file_path ?? args.path ?? args.absolute_path ?? args.filePath ?? args.notebook_path,
    ...asObjects(args.replacements).map((replacement) => replacement.file_path),
    ...[...(Array.isArray(list) ? list : []), ...blockPlaces].map((target) =>
      asString(target).replace(/((^|:)\d[\d,-]*|#.*)$/, ""),
    ),
  ]
    .map(asString)
    .filter(Boolean);
}

function commandOf(args: JsonObject): string {
  const command = args.command ?? args.cmd;
  if (!Array.isArray(command)) return asString(command);
  return /^-l?c$/.test(asString(command[1])) ? asString(command[2]) : command.map(asString).join(" ");
}

/** A transcript may come from another platform than this one. */
function absolute(file: string, cwd: string): string {
  const full = path.win32.isAbsolute(file) || !cwd ? file : `${cwd}/${file}`;
  return path.posix.normalize(full.replaceAll("\\", "/"));
}
