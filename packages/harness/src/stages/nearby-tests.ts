import path from "node:path";
import { affectedTests } from "@devflow/code-map";
import { isTestPath } from "@devflow/core/test-files";
import { criteriaOf } from "../state/history.js";
import { wholeChange } from "./acceptance.js";
import type { Stage } from "./stage.js";

const SHOWN = 5;
const CANDIDATE_TOKENS = 10_000;

const wordsOf = (text: string): string[] =>
  text
    .replaceAll(/(?<=[a-z])(?=[A-Z])/g, " ")
    .toLowerCase()
    .match(/\p{L}{3,}/gu) ?? [];

/**
 * Where every test imports the same entry point, imports cannot tell them apart. A word of the topic in a file's name
 * can, and counts for more the fewer files have it.
 */
export function rankByTopic(files: string[], topic: string): string[] {
  const topicWords = [...new Set(wordsOf(topic))];
  const named = files.map((file) => ({ file, words: [...new Set(wordsOf(path.posix.basename(file)))] }));
  const filesWith = new Map<string, number>();
  for (const word of named.flatMap(({ words }) => words)) filesWith.set(word, (filesWith.get(word) ?? 0) + 1);
  const weight = (word: string): number =>
    topicWords.some((other) => other.startsWith(word)) ? Math.log(files.length / (filesWith.get(word) ?? 1)) : 0;
  return named
    .map(({ file, words }) => ({ file, score: words.reduce((sum, word) => sum + weight(word), 0) }))
    .sort((a, b) => b.score - a.score)
    .map(({ file }) => file);
}

/** The tests that the change touched, then those that reach it, most to the point first. */
export async function testsNearChange(stage: Stage): Promise<string[]> {
  const { code, config, state } = stage;
  const changed = (await wholeChange(stage)).map(({ file }) => file);
  const topic = [state.input.requirement, ...criteriaOf(state), ...changed].join("\n");
  const reaching = rankByTopic(await affectedTests(code.map, changed, CANDIDATE_TOKENS), topic);
  return [...new Set([...changed.filter((file) => isTestPath(file, config)), ...reaching])].slice(0, SHOWN);
}
