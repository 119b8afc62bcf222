import { quote } from "shlex";
import { type Commands, type Ecosystem, type Folder, NO_COMMANDS } from "./ecosystem.js";

const SOLUTION = /^[^/]+\.slnx?$/;
const PROJECT = /^[^/]+\.(cs|fs|vb)proj$/;

function detect({ files }: Folder): Commands {
  const target = files.find((name) => SOLUTION.test(name)) ?? files.find((name) => PROJECT.test(name));
  if (!target) return NO_COMMANDS;
  return { setup: [`dotnet restore ${quote(target)}`], checks: [`dotnet test ${quote(target)} --no-restore`] };
}

export const dotnet: Ecosystem = {
  name: "dotnet",
  manifests: /\.(slnx?|(cs|fs|vb)proj)$/,
  sources: /\.(cs|fs|vb|razor|cshtml)$/,
  detect,
  checksMembers: ({ files }) => files.some((name) => SOLUTION.test(name)),
};
