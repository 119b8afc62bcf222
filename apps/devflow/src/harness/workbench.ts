import { homedir } from "node:os";
import path from "node:path";
import { modelKeyVariables } from "@devflow/agent";
import { type CodeMap, createCodeMap } from "@devflow/code-map";
import { ArtifactStore } from "@devflow/core/artifacts";
import { isInside } from "@devflow/core/paths";
import type { Tool } from "@devflow/core/tool";
import { type Budget, DEFAULT_BUDGET, type Ledger, openLedger } from "@devflow/ledger/ledger";
import { defaultSources, inlineSource, loadSkills, type Skill } from "@devflow/skill-loader";
import { hiddenFromTools, openShell, type Shell } from "@devflow/workspace";
import type { Settings } from "../config/settings.js";
import { TEMPLATES } from "../roles/templates.js";
import type { RoleName } from "../run/types.js";
import type { McpConnection } from "./mcp-tools.js";
import { redactorFor, type Setup } from "./setup.js";

interface WorkbenchOptions extends Setup {
  /** The run's or chat's id. */
  id: string;
  /** The user's checkout. */
  root: string;
  /** Where the work happens: a clone, or the checkout itself. */
  dir: string;
  stateDir: string;
  scratchDir: string;
}

/** What all conversations of a run or a chat share. Costly parts start on first use, as `dir` may not exist yet. */
export class Workbench {
  readonly artifacts: ArtifactStore;
  readonly ledger: Ledger;
  readonly budget: Budget;
  readonly redact: (text: string) => string;
  /** Off for the baseline arm of `devflow bench`. */
  readonly levers: boolean;
  readonly #servers = new Map<string, Promise<McpConnection>>();
  #hidden: string[] = [];
  #map?: CodeMap;
  #shell?: Promise<Shell>;
  #skills?: Promise<Skill[]>;

  constructor(readonly given: WorkbenchOptions) {
    const { stateDir, options, settings } = given;
    const { config } = settings;
    this.redact = redactorFor(settings);
    this.artifacts = new ArtifactStore(path.join(stateDir, "artifacts"), { redact: this.redact });
    this.ledger = openLedger(path.join(stateDir, "usage.jsonl"), { prices: config.prices });
    this.budget = {
      maxTokens: options.maxTokens ?? config.maxTokens ?? DEFAULT_BUDGET.maxTokens,
      maxCost: options.maxCost ?? config.maxCost,
    };
    this.levers = options.levers !== "off";
  }

  get dir(): string {
    return this.given.dir;
  }

  get config(): Settings["config"] {
    return this.given.settings.config;
  }

  get plugins(): Settings["plugins"] {
    return this.given.settings.plugins;
  }

  get map(): CodeMap {
    this.#map ??= createCodeMap({
      root: this.dir,
      languages: this.plugins.languages,
      backend: this.plugins.backends[0],
      guard: (realPath) => this.whyHidden(realPath),
    });
    return this.#map;
  }

  /** Looks again for the files that `whyHidden` names. A clone holds only the secrets that a set-up or a model made. */
  async findHidden(): Promise<void> {
    const { dir, root } = this.given;
    if (dir === root || this.config.sandbox?.denyRead)
      this.#hidden = await hiddenFromTools(process.env, dir, this.config.sandbox);
  }

  whyHidden(realPath: string): string | undefined {
    return this.#hidden.some((hidden) => isInside(hidden, realPath)) ? "it may hold secrets, and is hidden" : undefined;
  }

  shell(): Promise<Shell> {
    const { dir, root, scratchDir, sandbox } = this.given;
    this.#shell ??= openShell({
      dir,
      source: root,
      scratchDir,
      sandbox,
      config: this.config,
      env: process.env,
      secretNames: modelKeyVariables(this.plugins.providers),
    });
    return this.#shell;
  }

  /** From the user's checkout, so that a model cannot write itself instructions. The project's win over ours. */
  skills(): Promise<Skill[]> {
    const { root, homeSkills = true } = this.given;
    const folders = defaultSources({ cwd: root, home: homeSkills ? homedir() : root });
    this.#skills ??= loadSkills({ sources: [...folders, ...this.plugins.skillSources, inlineSource(TEMPLATES)] }).then(
      ({ skills }) => skills,
    );
    return this.#skills;
  }

  async mcpTools(role: RoleName): Promise<Tool[]> {
    const { roles, mcpServers = {} } = this.config;
    const given = Object.entries(mcpServers).filter(([name]) => roles?.[role]?.mcpServers?.includes(name));
    const connections = given.map(([name, server]) => {
      const connection =
        this.#servers.get(name) ??
        import("./mcp-tools.js").then(({ connectMcpServer }) => connectMcpServer(name, server, this.given.root));
      this.#servers.set(name, connection);
      return connection;
    });
    return (await Promise.all(connections)).flatMap(({ tools }) => tools);
  }

  async close(): Promise<void> {
    await Promise.allSettled([this.#shell, ...this.#servers.values()].map(async (part) => (await part)?.close()));
  }
}
