import type { Query } from "@devflow/code-map/queries";
import type { Command } from "commander";
import { positiveInteger } from "../../cli/numbers.js";
import { examples } from "../../cli/output.js";
import type { MapOptions } from "./run.js";

const SYMBOL = "name, Class.name, path#name or path:line";
const DEFINED_IN = "only the definition in this file, folder or glob";

const QUERIES: {
  name: string;
  kind: Query["kind"];
  about: string;
  argument: [string, string];
  path?: string;
  example: string;
}[] = [
  {
    name: "callers",
    kind: "callers",
    about: "list the lines that call a symbol",
    argument: ["<symbol>", SYMBOL],
    path: DEFINED_IN,
    example: "Cart.total --json",
  },
  {
    name: "callees",
    kind: "callees",
    about: "list what a symbol calls",
    argument: ["<symbol>", SYMBOL],
    path: DEFINED_IN,
    example: "src/cart.ts#checkout",
  },
  {
    name: "definition",
    kind: "definition",
    about: "show where a symbol is defined",
    argument: ["<symbol>", SYMBOL],
    path: DEFINED_IN,
    example: "checkout",
  },
  {
    name: "impact",
    kind: "impact",
    about: "follow a symbol's users outwards, to the tests they reach",
    argument: ["<symbol>", SYMBOL],
    path: DEFINED_IN,
    example: "priceOf --depth 2",
  },
  {
    name: "outline",
    kind: "outline",
    about: "list a file's symbols with their lines",
    argument: ["<path>", "a file, folder or glob"],
    example: "src/cart.ts",
  },
  {
    name: "search",
    kind: "text",
    about: "search text, and name the symbol around each hit",
    argument: ["<pattern>", "a regular expression"],
    path: "only in this file, folder or glob",
    example: "'TODO|FIXME' --path src",
  },
  {
    name: "files",
    kind: "files",
    about: "list the files that are not ignored",
    argument: ["[pattern]", "a folder, glob or part of a path"],
    example: "'*.test.ts'",
  },
];

function withOutputOptions(command: Command, example: string): Command {
  return command
    .option("--max-tokens <n>", "show less detail to fit this budget (JSON is always whole)", positiveInteger)
    .option("--json", "print the result as JSON")
    .addHelpText("after", examples(`devflow map ${command.name()} ${example}`));
}

export function declareMapCommands(program: Command): void {
  const map = program
    .command("map")
    .description("find definitions, callers and text under the working directory, with no index")
    .addHelpText("after", examples("devflow map callers checkout"));

  for (const { name, kind, about, argument, path, example } of QUERIES) {
    const command = map
      .command(name)
      .description(about)
      .argument(...argument);
    if (path) command.option("--path <path>", path);
    if (kind === "impact") command.option("--depth <n>", "how many steps to follow (default: 3)", positiveInteger);
    withOutputOptions(command, example).action(async (q: string | undefined, options: MapOptions) => {
      const { runQuery } = await import("./run.js");
      await runQuery({ kind, q: q ?? "", path: options.path, depth: options.depth }, options);
    });
  }

  const read = map
    .command("read")
    .description("print files, ranges or whole symbols")
    .argument("<targets...>", "path, path:10-40, path:10 or path#Symbol");
  withOutputOptions(read, "src/cart.ts#Cart.total src/tax.ts:1-30").action(async (targets, options) =>
    (await import("./run.js")).runRead(targets, options),
  );
}
