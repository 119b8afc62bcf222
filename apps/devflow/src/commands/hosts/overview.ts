import type { Host, HostChoices, Plan, Scope } from "@devflow/hosts";

const REACH: Record<Scope, string> = {
  local: "for you alone, in this repository and its worktrees. Git will not see the files",
  project: "for this project, in files to commit. A teammate without DevFlow is not affected",
  user: "for all your projects",
};

function compaction({ compactAt, whenItPays }: HostChoices, hasClaude: boolean): string {
  if (!compactAt) return "The host compacts when it did before";
  return `The host compacts to a short handoff ${whenItPays && hasClaude ? "when that pays, between 80K and 160K tokens" : `at ${compactAt} tokens`}`;
}

/** Five plain lines on what an install changes, for those who will not read its diff. */
export function overview({ root, files, receipt }: Plan, hosts: Host[]): string[] {
  const choices = receipt.hosts[hosts[0]?.name ?? ""] ?? {};
  const bypassed = hosts.flatMap((host) => host.bypassedHooks?.(root) ?? []);
  const hasClaude = hosts.some(({ name }) => name === "claude-code");
  const edits = hosts.every(({ name }) => name === "codex") ? "search and read" : "search, read and edit in batches";
  const mod =
    " Claude Code also gets a status line, and a mod that may send small paid requests to keep the cache warm.";
  return [
    `DevFlow goes into ${hosts.map(({ title }) => title).join(", ")}, ${REACH[choices.scope ?? "local"]}.`,
    `The model gets tools to ${edits}, guidance on what costs money, and a shorter prompt.${hasClaude ? mod : ""}`,
    `${compaction(choices, hasClaude)}, and long command output is folded where the host allows it.`,
    bypassed.length > 0
      ? `Your hooks do not see DevFlow's tools: ${bypassed.join("; ").replaceAll(/\s+/g, " ")}. For a PreToolUse hook, DevFlow asks or refuses.`
      : "Your permission rules still hold; only DevFlow's reading gets an allow rule. No hook of yours was found that a batch would bypass.",
    `Files that change: ${files.length}. \`devflow uninstall${choices.scope === "user" ? " --scope user" : ""}\` takes it out again.`,
  ];
}
