import { codeOf, inputError } from "@devflow/core/errors";
import type { Connect } from "@devflow/harness/worker";
import type * as Temporal from "@devflow/temporal";

/** In a variable, so that the bundler leaves it out. */
const PACKAGE = "@devflow/temporal";

export async function loadTemporal(): Promise<typeof Temporal> {
  try {
    return await import(PACKAGE);
  } catch (error) {
    if (codeOf(error) !== "ERR_MODULE_NOT_FOUND") throw error;
    throw inputError(
      "temporal-missing",
      `Temporal needs the optional package ${PACKAGE}. Install it beside devflow: npm install -g ${PACKAGE}\n` +
        'From a clone, install the tarball that "npm run pack" makes, or for "npm start" run "npm run install:temporal".',
      error,
    );
  }
}

export const connect: Connect = async (place) => (await loadTemporal()).connect(place);
