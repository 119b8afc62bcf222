/** Smaller output is never folded: the note on how to recall it would eat the gain. */
export const MIN_FOLD_BYTES = 800;

/** Smaller searches, listings and histories are shown whole, since asking again costs more than they do. */
export const BROAD_BYTES = 8000;

/** What a model is shown of one command's output, by default. */
export const MODEL_TOKENS = 8000;

/** The most folded text that is held in memory for a caller that sets no budget. */
export const CEILING_TOKENS = 250_000;
