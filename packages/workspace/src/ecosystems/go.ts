import { type Commands, type Ecosystem, type Folder, NO_COMMANDS } from "./ecosystem.js";

function detect({ files }: Folder): Commands {
  if (!files.includes("go.mod") && !files.includes("go.work")) return NO_COMMANDS;
  const packages = files.includes("go.work") ? "$(go list -m -f '{{.Path}}/...')" : "./...";
  const hasModules = files.some((name) => /(^|\/)go\.sum$/.test(name)) && !files.includes("vendor/modules.txt");
  return { setup: hasModules ? ["go mod download"] : [], checks: [`go vet ${packages}`, `go test ${packages}`] };
}

// Go refuses to build with a go.sum that disagrees, so the checks need no help there.
export const go: Ecosystem = {
  name: "go",
  manifests: /^go\.(mod|work)$/,
  sources: /\.go$/,
  detect,
  checksMembers: ({ files }) => files.includes("go.work"),
};
