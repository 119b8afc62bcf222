import { type Commands, type Ecosystem, type Folder, NO_COMMANDS, textOf } from "./ecosystem.js";

function detect({ files }: Folder): Commands {
  if (!files.includes("pom.xml")) return NO_COMMANDS;
  const maven = `${files.includes("mvnw") ? "./mvnw" : "mvn"} --batch-mode`;
  // Surefire downloads its JUnit support only once it finds a test class, so set-up names a method that none has.
  const noTest = "'-Dtest=*Test#noSuchMethod' -DfailIfNoTests=false -Dsurefire.failIfNoSpecifiedTests=false";
  return { setup: [`${maven} --quiet test ${noTest}`], checks: [`${maven} --offline --fail-at-end test`] };
}

export const maven: Ecosystem = {
  name: "maven",
  manifests: /^pom\.xml$/,
  sources: /\.(java|kt|scala|groovy)$/,
  detect,
  checksMembers: async (folder) => (await textOf(folder, "pom.xml")).includes("<modules>"),
};
