// Every word here is paid for in every conversation. What a program can enforce is enforced there, not asked for here.
export { priceGuidance } from "@devflow/ledger/guidance";

export const EDITING = `Put all edits in one replace_batch. Address them by line or symbol rather than quoting long \
text, and write only the lines that change; to move code or repeat a change in many files, run a short script. A line \
that search showed needs no read, as suits imports, docs and changelogs. Follow the code's conventions and formatting, \
add compact tests that cover its edge cases too, and update the docs and types that the change outdates. Never weaken a test or check.`;

export const HANDING_OFF = `Call handoff in the same response as your edits: it runs all checks and returns any failure, so \
do not run them yourself.`;

export const SANDBOXED = "Commands have no network, and .git is read-only.";

export const STUCK = "question (only the user can decide); blocked.";
