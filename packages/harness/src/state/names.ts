export const GATES = ["scope", "design", "review", "test"] as const;
export const ROLES = [
  "solo",
  "scope",
  "architect",
  "developer",
  "reviewer",
  "tester",
  "knowledge",
  "explorer",
  "main",
] as const;
