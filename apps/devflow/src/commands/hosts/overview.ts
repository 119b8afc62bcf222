import type { Host, HostChoices, Plan, Scope } from "@devflow/hosts";

const REACH: Record<Scope, string> = {
  local: "for you alone, in this repository and its worktrees. Git will not see the files",
  project: "for this project, in files to commit. A teammate without DevFlow is not affected",
  user: "for all your projects",
};

function compaction({ compactAt, whenItPays }: HostChoices): string {
  if (!compactAt) return "The host compacts when it did before";
  return `The host compacts to a short handoff ${whenItPays ? "from about 100K tokens on" : `at ${compactAt} tokens`}`;
}

/** Five plain lines on what an install changes, for those who will not read its diff. */
export function overview({ root, files, receipt }: Plan, hosts: Host[]): string[] {
  const choices = receipt.hosts[hosts[0]?.name ?? ""] ?? {};
  const bypassed = hosts.flatMap((host) => host.bypassedHooks?.(root) ?? []);
  return [
    `DevFlow goes into ${hosts.map(({ title }) => title).join(", ")}, ${REACH[choices.scope ?? "local"]}.`,
    "The model gets tools to search, read and edit in batches, guidance on what costs money, and a shorter prompt.",
    `${compaction(choices)}, and long command output is folded where the host allows it.`,
    bypassed.length > 0
      ? `DevFlow's tools would bypass your hooks: ${bypassed.join("; ").replaceAll(/\s+/g, " ")}.`
      : "Your permission rules stay as they are. No hook of yours was found that a batch would bypass.",
    `Files that change: ${files.length}. \`devflow uninstall${choices.scope === "user" ? " --scope user" : ""}\` takes it all out again.`,
  ];
}
