import { checkSetup, type HarnessOptions, type Setup } from "../engine/setup.js";

/** The same set-up with another model, which wins over the config's. A base URL stays only with its provider. */
export async function withModel(
  model: string,
  place: { root: string; work: string },
  given: HarnessOptions,
  setup: Setup,
): Promise<Setup> {
  const { roles, ...config } = given.config ?? {};
  const solo = { ...roles?.solo, model: undefined };
  const { options, modelFor } = await checkSetup(
    place,
    {
      ...given,
      model,
      ladder: undefined,
      baseUrl: undefined,
      config: { ...config, roles: { ...roles, solo } },
      warn: () => {},
    },
    { runsCommands: false },
  );
  return { ...setup, options, modelFor };
}
