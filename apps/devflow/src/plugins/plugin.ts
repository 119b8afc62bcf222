import type { Provider } from "@devflow/agent";
import type { Validator } from "@devflow/batch-edit";
import type { Backend, Language } from "@devflow/code-map";
import type { Tool } from "@devflow/core/tool";
import type { StageField } from "@devflow/handoff";
import type { Host } from "@devflow/hosts";
import type { TranscriptReader } from "@devflow/ledger/analyze";
import type { Filter, Rule } from "@devflow/rtk-router";
import type { SkillSource } from "@devflow/skill-loader";
import type { StageHandler, Workflow } from "@devflow/workflow";

/** A plugin stage also gets the run's clone. What it leaves there is committed. */
type PluginStage = (job: Parameters<StageHandler>[0] & { dir: string }) => ReturnType<StageHandler>;

/** What a module named in `plugins` exports as `plugin`. Each key is one package's own extension point. */
export interface DevflowPlugin {
  validators?: Validator[];
  rules?: Rule[];
  filters?: Filter[];
  languages?: Language[];
  /** The first one is used. */
  backends?: Backend[];
  skillSources?: SkillSource[];
  transcriptReaders?: TranscriptReader[];
  hosts?: Host[];
  providers?: Provider[];
  /** Read-only tools go to every role that reads code; others only to roles that may change it. */
  tools?: Tool[];
  stageFields?: { roles: string[]; field: StageField }[];
  workflows?: Workflow[];
  stages?: { role: string; handler: PluginStage }[];
}

export type Plugins = Required<DevflowPlugin>;
