import { homedir } from "node:os";
import path from "node:path";
import { modelKeyVariables } from "@devflow/agent";
import { defaultSources, inlineSource, loadSkills, type Skill } from "@devflow/skill-loader";
import { hiddenFromTools } from "@devflow/workspace";
import { type Code, openCode } from "../tools/code.js";
import { openMcpServers } from "../tools/mcp-servers.js";
import { openRecords, type Records } from "../tools/records.js";
import { type CreateRoleAgent, createRoleAgent } from "../tools/role-agent.js";
import { openShells, type Shells } from "../tools/shells.js";
import type { Setup } from "./setup.js";

interface Place {
  id: string;
  /** The user's checkout. */
  root: string;
  /** Where the work happens: a clone, or the checkout itself. */
  dir: string;
  stateDir: string;
  /** A private folder outside the checkout. */
  work: string;
  /** Its edits go to the journal that `devflow undo` reads. */
  isChat?: boolean;
  /** Paths that sandboxed commands must not change. */
  readOnly?(): string[];
}

interface Assembled {
  records: Records;
  code: Code;
  shells: Shells;
  createAgent: CreateRoleAgent;
  close(): Promise<unknown>;
}

/** From the user's checkout, so that a model cannot write itself instructions. The project's win over the roles'. */
async function skillsFor(root: string, { plugins, roles, homeSkills }: Setup): Promise<Skill[]> {
  const folders = defaultSources({ cwd: root, home: homeSkills ? homedir() : root });
  const ofRoles = inlineSource(Object.assign({}, ...roles.map(({ skills }) => skills)));
  return (await loadSkills({ sources: [...folders, ...plugins.skillSources, ofRoles] })).skills;
}

/** Makes the parts of a run or a chat, and hands each what it needs. */
export function assemble({ id, root, dir, stateDir, work, isChat, readOnly }: Place, setup: Setup): Assembled {
  const { config, options, plugins, env, sandbox, redact, levers, modelFor, instructions } = setup;
  const records = openRecords(stateDir, config, options, redact, setup.sharedBudget);
  const servers = openMcpServers(config, root);
  const code = openCode({
    dir,
    plugins,
    journalDir: isChat ? undefined : path.join(stateDir, "journal"),
    // A clone holds only the secrets that a set-up or a model made.
    listHidden: async () => (dir === root || config.sandbox?.denyRead ? hiddenFromTools(env, dir, config.sandbox) : []),
  });
  const secretNames = modelKeyVariables(plugins.providers);
  const shells = openShells(
    { dir, source: root, scratchDir: path.join(work, "scratch"), sandbox, config, env, secretNames, readOnly },
    {
      ...config.router,
      rules: plugins.rules,
      filters: plugins.filters,
      artifacts: records.artifacts,
      stateDir: path.join(stateDir, "router"),
      native: !levers,
      redact,
    },
  );
  let skills: Promise<Skill[]> | undefined;
  const parts = {
    ...{ id, code, shells, servers, records, modelFor, levers, sandbox, instructions },
    pluginTools: plugins.tools,
    rolloverTokens: config.rolloverTokens,
    skills: (): Promise<Skill[]> => (skills ??= skillsFor(root, setup)),
  };
  return {
    records,
    code,
    shells,
    createAgent: (agentOptions) => createRoleAgent(parts, agentOptions),
    close: () => Promise.allSettled([shells.close(), servers.close()]),
  };
}
