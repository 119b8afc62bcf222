// Every word here is paid for in every conversation. What a program can enforce is enforced there, not asked for here.
export { priceGuidance, readingAdvice } from "@devflow/ledger/guidance";

export const EDITING = `Put all edits in one replace_batch, and type only the lines that change: copy code that moves, \
and have a short shell script generate whatever follows a pattern. A line that search showed needs no read, as suits \
imports, docs and changelogs. Follow the code's conventions and formatting, test each point of the requirement and its \
edge cases in few lines, as rows of one table where that fits, and update the docs and types that the change outdates. Never weaken a test or check.`;

export const HANDING_OFF = `Call handoff in the same response as your edits: it runs all checks and returns any failure, so \
do not run them yourself.`;

export const SANDBOXED = "Commands have no network, and .git is read-only.";

export const STUCK = "question (only the user can decide); blocked.";
