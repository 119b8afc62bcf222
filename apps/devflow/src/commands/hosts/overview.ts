import { type Feature, type Host, type HostChoices, openRepository, type Plan, type Scope } from "@devflow/hosts";

const REACH: Record<Scope, string> = {
  local: "for you alone, in this project and any worktrees. Git will not see the new files",
  project: "for this project, in files to commit. A teammate without DevFlow is not affected",
  user: "for all your projects",
};

const TOOLS: [Feature, string][] = [
  ["reading", "tools to search and read"],
  ["batches", "a tool to edit in batches"],
];

const titles = (hosts: Host[]): string => hosts.map(({ title }) => title).join(", ");
const getting = (feature: Feature, hosts: Host[]): Host[] => hosts.filter(({ gets }) => gets?.includes(feature));

function offers(hosts: Host[]): string {
  const tools = TOOLS.flatMap(([feature, what]) => {
    const some = getting(feature, hosts);
    if (some.length === 0) return [];
    return some.length === hosts.length ? what : `${what} (${titles(some)})`;
  });
  return new Intl.ListFormat("en").format(["guidance on what costs money", ...tools]);
}

function compaction({ name, title }: Host, { compactAt, whenItPays }: HostChoices = {}): string {
  if (!compactAt) return `${title} as before`;
  return `${title} ${whenItPays && name === "claude-code" ? "when that pays, from 80K to 160K" : `at ${compactAt}`} tokens`;
}

/** Five plain lines on what an install changes, for those who will not read its diff. */
export function overview({ root, files, receipt }: Plan, hosts: Host[], dropped: string[]): string[] {
  const scopeOf = (host?: Host): Scope => receipt.hosts[host?.name ?? ""]?.scope ?? "local";
  const scope = scopeOf(hosts[0]);
  const bypassed = hosts.flatMap((host) => host.bypassedHooks?.(root) ?? []);
  const points = getting("context", hosts).map((host) => compaction(host, receipt.hosts[host.name]));
  const mod = hosts.some(({ name }) => name === "claude-code")
    ? " Claude Code also gets a status line, and a mod that may send small paid requests to keep the cache warm."
    : "";
  const { isTracked } = openRepository(root);
  const tracked = files.filter(({ file }) => isTracked(file)).length;
  const count = `${files.length}${tracked > 0 ? `, of which git tracks ${tracked}` : ""}`;
  const reach = Object.entries(REACH).flatMap(([each, words]) => {
    const some = hosts.filter((host) => scopeOf(host) === each);
    return some.length > 0 ? `DevFlow goes into ${titles(some)}, ${words}.` : [];
  });
  return [
    [...reach, ...dropped.map((title) => `It is taken out of ${title}, whose hooks git tracks.`)].join(" "),
    `The model gets ${offers(hosts)}. The host's own prompt is trimmed where it can be.${mod}`,
    points.length > 0
      ? `Long command output is folded where the host allows it. Unless you have set a point, these compact: ${points.join("; ")}.`
      : "Compaction and command output stay as they are.",
    bypassed.length > 0
      ? `Your hooks do not see DevFlow's tools: ${bypassed.join("; ").replaceAll(/\s+/g, " ")}. For a PreToolUse hook, DevFlow asks or refuses.`
      : "Your permission rules still hold; only DevFlow's reading gets an allow rule. No hook of yours was found that a batch would bypass.",
    `Files that change: ${count}. \`devflow uninstall${scope === "local" ? "" : ` --scope ${scope}`}\` takes it out again.`,
  ];
}
