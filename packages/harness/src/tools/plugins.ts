import type { Provider } from "@devflow/agent";
import type { Validator } from "@devflow/batch-edit";
import type { Backend, Language } from "@devflow/code-map";
import type { Tool } from "@devflow/core/tool";
import type { StageField } from "@devflow/handoff";
import type { TranscriptReader } from "@devflow/ledger/analyze";
import type { Filter, Rule } from "@devflow/rtk-router";
import type { SkillSource } from "@devflow/skill-loader";
import type { Ecosystem } from "@devflow/workspace";
import type { Executor } from "./models.js";

/** Each key is one package's own extension point. */
export interface Plugins {
  validators: Validator[];
  rules: Rule[];
  filters: Filter[];
  languages: Language[];
  /** The first one is used. */
  backends: Backend[];
  skillSources: SkillSource[];
  transcriptReaders: TranscriptReader[];
  providers: Provider[];
  /** Read-only tools go to every role that reads code; others only to roles that may change it. */
  tools: Tool[];
  stageFields: { roles: string[]; field: StageField }[];
  /** Hosts as `@devflow/hosts` defines them. A run uses only their executors. */
  hosts: { name: string; executor?: Executor }[];
  ecosystems: Ecosystem[];
}
