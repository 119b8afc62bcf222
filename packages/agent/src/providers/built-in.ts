import { anthropic } from "./anthropic.js";
import { bedrock } from "./bedrock.js";
import { deepseek, openaiCompatible, openrouter } from "./chat.js";
import { google, vertex } from "./google.js";
import { azure, openai } from "./openai.js";
import type { Provider } from "./provider.js";

export const BUILT_IN_PROVIDERS: Provider[] = [
  anthropic,
  openai,
  openaiCompatible,
  openrouter,
  google,
  deepseek,
  azure,
  bedrock,
  vertex,
];

/** The variables that hold model keys, to keep out of child processes, logs and artifacts. */
export function modelKeyVariables(providers: Provider[] = []): string[] {
  return [...providers, ...BUILT_IN_PROVIDERS]
    .flatMap(({ keyVariable, otherKeyVariable, secretVariables = [] }) => [
      keyVariable,
      otherKeyVariable,
      ...secretVariables,
    ])
    .filter((name) => name !== undefined);
}
