import { mkdir, mkdtemp } from "node:fs/promises";
import path from "node:path";
import { parseArgs } from "node:util";
import { modelKeyVariables } from "@devflow/agent";
import { inputError } from "@devflow/core/errors";
import { commitAll, git } from "@devflow/workspace";
import { createRedactor } from "@devflow/workspace/secrets";
import { execa } from "execa";
import which from "which";
import type { Checkout } from "./checkout.js";
import { checkBranch, inClone } from "./clone.js";
import { PEERS, type Peer, type PeerModel } from "./peers.js";
import { lastLines, measuresOf, type Trial } from "./trial.js";

export interface NamedPeer extends Peer {
  name: string;
}

export async function findPeers(list: string, sandbox: boolean): Promise<NamedPeer[]> {
  const peers: NamedPeer[] = [];
  for (const name of new Set(list.split(",").map((word) => word.trim().toLowerCase()))) {
    const peer = PEERS.get(name);
    if (!peer) throw inputError("bad-peer", `"${name}" is not one of: ${[...PEERS.keys()].join(", ")}.`);
    const program = await which(peer.program, { nothrow: true });
    if (!program) throw inputError("bad-peer", `${name} needs the program "${peer.program}", which is not on PATH.`);
    peers.push({ ...peer, name, program });
  }
  if (sandbox) {
    throw inputError(
      "needs-no-sandbox",
      "Peers run a model's commands outside DevFlow's sandbox, with your rights. To accept that, add --no-sandbox after --.",
    );
  }
  return peers;
}

/** The model that `devflow run` would use with these options, if the peer can use it too. */
export function modelFor(peer: NamedPeer, { config }: Checkout, runOptions: string[]): PeerModel {
  const options = { model: { type: "string" }, "base-url": { type: "string" } } as const;
  const { values } = parseArgs({ args: runOptions, options, strict: false });
  const model = String(values.model ?? config.model ?? "");
  const [, provider, name] = /^(anthropic|openai|openai-compatible)\/(.+)$/.exec(model) ?? [];
  if (!provider || !name) {
    throw inputError("bad-model", "Give every agent one model after --, such as --model anthropic/claude-sonnet-4-5.");
  }
  const prefix = provider.toUpperCase().replace("-", "_");
  const given = String(values["base-url"] ?? config.baseUrl ?? process.env[`${prefix}_BASE_URL`] ?? "");
  if (!given && peer.provider && peer.provider !== provider) {
    const needs = `Use one of ${peer.provider}'s, or the --base-url of a gateway that speaks both APIs.`;
    throw inputError("bad-model", `${peer.name} cannot use ${model}. ${needs}`);
  }
  const address = given.replace(/\/+$/, "");
  const lacksVersion = /^\w+:\/\/[^/]+$/.test(address) || (provider === "anthropic" && !address.endsWith("/v1"));
  const baseUrl = address ? `${address}${lacksVersion ? "/v1" : ""}` : undefined;
  return { provider, name, baseUrl, keyVariable: `${prefix}_API_KEY`, prices: config.prices };
}

/** One run of a peer in a fresh clone. Its work is kept as a branch and judged as DevFlow's is. */
export async function peerTrial(checkout: Checkout, peer: NamedPeer, model: PeerModel): Promise<Trial> {
  const { task, root, folder } = checkout;
  await mkdir(folder, { recursive: true });
  const home = await mkdtemp(path.join(folder, `${peer.name}-`));
  const id = path.basename(home);
  const branch = `devflow-bench/${id}`;
  const { args, env } = await peer.launch(model, home);
  // A peer could prefer another provider's key, and send it to this model's address.
  const otherKeys = [...modelKeyVariables(), "ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_OAUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN"]
    .filter((name) => name !== model.keyVariable)
    .map((name) => [name, undefined]);

  const child = await inClone(checkout, home, async ({ dir }) => {
    const ran = await execa(peer.program, args, {
      cwd: dir,
      env: { ...Object.fromEntries(otherKeys), ...env },
      input: task.requirement,
      maxBuffer: Number.POSITIVE_INFINITY,
      reject: false,
    });
    await git(root, ["fetch", "--quiet", dir, `${await commitAll(dir, task.name)}:refs/heads/${branch}`]);
    return ran;
  });
  const spent = await peer.spent(model, home, child.stdout);
  const output = createRedactor(process.env)(lastLines(child.stderr) || lastLines(child.stdout));
  return {
    task: task.name,
    agent: peer.name,
    id,
    status: child.failed ? "failed" : "completed",
    ...(child.failed || spent.requests === 0
      ? { passed: false, note: output }
      : await checkBranch(checkout, branch, home)),
    toolOutputTokens: null,
    ...measuresOf(spent, child.durationMs),
  };
}
