// All but sessions, whose tool, search and globs take longer to load than a hundred skills.
export { defaultSources, folderSource } from "./folder-source.js";
export { inlineSource } from "./inline-source.js";
export { type Finding, lintSkill, type SkillReport } from "./lint.js";
export { findSkill, type LoadedSkills, loadSkills } from "./load.js";
export type { Skill } from "./skill.js";
export type { SkillFolder, SkillSource } from "./source.js";
