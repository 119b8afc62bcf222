/** The context size at which a host compacts after `devflow init`, unless told otherwise or held until it pays. */
export const COMPACT_AT_TOKENS = 120_000;

/** Claude Code asks from here on, and is held off until it pays. That is rarely sooner, and an ask that fails compacts. */
export const ASK_FROM_TOKENS = 80_000;

/** The earliest point that `--compact-at` takes. Below it, CodeBuddy ignores the setting. */
export const EARLIEST_COMPACTION_TOKENS = 92_000;

/** What an install adds to each request without the mod: tool schemas, guidance and the Explorer's listing. A test keeps it true. */
export const INSTALL_TOKENS = 780;

/** What the mod takes off Claude Code's plain prompt, after the install and a full map are paid for. A test keeps it true. */
export const MOD_SAVED_TOKENS = 6200;
