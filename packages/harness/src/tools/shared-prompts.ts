// Every word here is sent with every request. What a program can enforce is enforced there, not asked for here.

export const ROUNDS = `Each response re-sends the whole conversation, so use few: send all independent calls in one response, \
and do not re-read what you were given. Paths are relative to the repository root.`;

export const EDITING = `Converge before your first write: implementation, callers, imports, contracts, config. Then put every edit \
that you can decide on the present code into one replace_batch, across files, with check: true. Make a second batch only \
on new evidence. Follow the code's conventions. Never weaken a test or a check. Do not commit.`;

export const STUCK = "question (only the user can decide; use openQuestions); blocked.";
