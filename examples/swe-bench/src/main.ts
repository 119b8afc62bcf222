import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { predict } from "./predict.js";

const USAGE = `Usage: main.js TASKS PREDICTIONS --model PROVIDER/NAME [--base-url URL] [--max-cost DOLLARS_A_TASK]
  [--config FILE] [--no-sandbox] [--repos ADDRESS_OR_FOLDER] [--instance ID [--folder CHECKOUT]]`;
const text = { type: "string" } as const;

try {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      ...{ model: text, "base-url": text, "max-cost": text, config: text, instance: text, folder: text },
      repos: { ...text, default: "https://github.com" },
      "no-sandbox": { type: "boolean" },
    },
  });
  const { model, config, repos, instance, folder } = values;
  const [tasks, out] = positionals;
  if (!tasks || !out || !model) throw new Error(USAGE);
  const run = {
    model,
    baseUrl: values["base-url"],
    maxCost: values["max-cost"] === undefined ? undefined : Number(values["max-cost"]),
    sandbox: !values["no-sandbox"],
    config: config && JSON.parse(readFileSync(config, "utf8")),
    homeSkills: false,
  };
  const untried = await predict({
    tasks,
    out,
    name: `devflow/${model}`,
    repos,
    instance,
    folder,
    run,
    log: console.error,
  });
  process.exitCode = untried.length > 0 ? 1 : 0;
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 2;
}
