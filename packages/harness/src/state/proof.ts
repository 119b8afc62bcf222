import type { RunProof, State } from "./types.js";

/** How much an ended run has proved. A run that only answers or reviews proves nothing, and claims nothing. */
export function proofOf({ status, history, input }: State): RunProof | undefined {
  if (input.reviewBase || (status !== "completed" && status !== "failed")) return undefined;
  if (status === "failed") return { level: "unverified", reason: "The run did not complete." };
  const { commit } = history.findLast(({ facts }) => facts)?.facts ?? {};
  const proof = history.findLast(({ facts }) => facts?.proof && facts.commit === commit)?.facts?.proof;
  return proof ?? { level: "unverified", reason: "The run has no record of what its checks proved." };
}

export const describeProof = ({ level, reason }: RunProof): string => `Proof: ${level}. ${reason}`;
