export { hostGuard, hostReadGuard } from "./guard.js";
export { flagValues, hostLaunch, type Launch } from "./launch.js";
export { readHostRules } from "./rules.js";
export {
  type HostSettings,
  parseSettings,
  RULE_HOSTS,
  type RuleHost,
  readHostSettings,
  readSettingsFile,
  reportedRulesFile,
  type SettingsLayer,
} from "./settings.js";
