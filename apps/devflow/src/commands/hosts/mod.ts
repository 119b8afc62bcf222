import { text } from "node:stream/consumers";
import { hostReadGuard } from "@devflow/batch-edit/host-rules";
import { devflowHome } from "@devflow/core/home";
import { claudeCode, fieldsOf, handleHook } from "@devflow/hook-cli";
import { hostWarmingRequests } from "@devflow/ledger/compaction";
import { modelProfile } from "@devflow/ledger/prices";
import { loadConfig } from "../../config/load.js";
import { optionalPlugins } from "./optional-plugins.js";

/** Another maker's model behind a gateway may be billed by the request. */
const warmingRequests = (model: string, contextTokens: number): number =>
  model.includes("claude-") ? hostWarmingRequests(modelProfile(`anthropic/${model}`), contextTokens) : 0;

/** Answers one call of the mod in Claude Code, which cannot reach the server's unlisted hook. */
export async function modCommand(): Promise<void> {
  const root = process.cwd();
  const { languages, backends, rules, filters, ecosystems } = await optionalPlugins(root);
  async function projectChecks(): Promise<string[]> {
    const { detectCommands } = await import("@devflow/workspace");
    return (await detectCommands(root, await loadConfig(root), ecosystems)).checks;
  }
  async function projectMap(requirement: string): Promise<string> {
    const { createCodeMap, projectMap: draw } = await import("@devflow/code-map");
    const options = { root, languages, backend: backends?.[0], guard: hostReadGuard(root) };
    const [files, checks] = await Promise.all([
      draw(createCodeMap({ ...options, cacheDir: devflowHome("code-map") }), { requirement }),
      projectChecks().catch(() => []),
    ]);
    return checks.length > 0
      ? `${files}\nLikely checks (add no pipe: passing output is folded): ${checks.join("; ")}`
      : files;
  }
  const payload = fieldsOf(await text(process.stdin));
  process.stdout.write(
    await handleHook(claudeCode, payload, { folding: { rules, filters }, projectMap, warmingRequests }),
  );
}
