import { quote } from "shlex";

interface Formatter {
  /** What it prints when a check fails for something that it can mend. */
  complaint: RegExp;
  files: RegExp;
  command: string;
}

const SCRIPTS = /\.([cm]?[jt]sx?|vue|svelte)$/;
const PYTHON = /\.pyi?$/;

const FORMATTERS: Formatter[] = [
  {
    complaint: /Run Prettier with --write|Forgot to run Prettier/,
    files: /./,
    command: "npx --no-install prettier --write --ignore-unknown",
  },
  { complaint: /potentially fixable with the `--fix`/, files: SCRIPTS, command: "npx --no-install eslint --fix" },
  {
    complaint: /Formatter would have printed|differs from formatting output/,
    files: /./,
    command: "npx --no-install biome format --write --no-errors-on-unmatched",
  },
  { complaint: /^Would reformat: /m, files: PYTHON, command: "ruff format" },
  { complaint: /^would reformat /m, files: PYTHON, command: "black" },
  { complaint: /\bgofmt\b/, files: /\.go$/, command: "gofmt -w" },
];

/** The commands that mend what a failed check's output says about the layout of these files. */
export function formattingCommands(output: string, changed: string[]): string[] {
  return FORMATTERS.flatMap(({ complaint, files, command }) => {
    const own = changed.filter((file) => files.test(file) && output.includes(file));
    return own.length > 0 && complaint.test(output)
      ? [`${command} ${own.map((file) => quote(`./${file}`)).join(" ")}`]
      : [];
  });
}
