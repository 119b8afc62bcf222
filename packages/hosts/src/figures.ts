/** The context size at which a host compacts after `devflow init`, unless told otherwise or held until it pays. */
export const COMPACT_AT_TOKENS = 120_000;

/** The earliest point that `init` sets. Below it, CodeBuddy ignores the setting. */
export const EARLIEST_COMPACTION_TOKENS = 92_000;

/** What an install adds to each request: tool schemas, guidance and the Explorer's listing. A test keeps it true. */
export const INSTALL_TOKENS = 650;
