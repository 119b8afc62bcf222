import type { Role } from "../stages/role.js";
import { architect } from "./architect.js";
import { developer } from "./developer.js";
import { knowledge } from "./knowledge.js";
import { main } from "./main.js";
import { reviewer } from "./reviewer.js";
import { scope } from "./scope.js";
import { solo } from "./solo.js";
import { tester } from "./tester.js";

export const builtInRoles: readonly Role[] = [solo, scope, architect, developer, reviewer, tester, knowledge, main];
