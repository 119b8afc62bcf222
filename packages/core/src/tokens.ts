export const BYTES_PER_TOKEN = 4;

/** A quick estimate for budgets. Counting UTF-8 bytes keeps it fair to CJK text. Bills use the provider's own count. */
export function estimateTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);
}

/** The longest start of `text` that fits the budget, never cut inside a character. */
export function clipToTokens(text: string, maxTokens: number): string {
  if (estimateTokens(text) <= maxTokens) return text;
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(Math.max(0, maxTokens) * BYTES_PER_TOKEN));
  return text.slice(0, read);
}
