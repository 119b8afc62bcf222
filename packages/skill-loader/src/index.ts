export * from "./reading.js";
export { createSkillSession } from "./session.js";
