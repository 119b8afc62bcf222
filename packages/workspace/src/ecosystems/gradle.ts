import { type Commands, type Ecosystem, type Folder, NO_COMMANDS } from "./ecosystem.js";

const BUILD_FILE = /^(build|settings)\.gradle(\.kts)?$/;

function detect({ files }: Folder): Commands {
  // A project that keeps both builds needs only one.
  if (!files.some((name) => BUILD_FILE.test(name)) || files.includes("pom.xml")) return NO_COMMANDS;
  // A daemon would not outlive its command.
  const gradle = `${files.includes("gradlew") ? "./gradlew" : "gradle"} --no-daemon`;
  // Only a task that runs downloads what tests need at run time. The filter leaves it nothing to test.
  return {
    setup: [`${gradle} --quiet --continue test --tests NoSuchTest || ${gradle} --quiet testClasses`],
    checks: [`${gradle} --offline --continue test`],
  };
}

export const gradle: Ecosystem = {
  name: "gradle",
  manifests: BUILD_FILE,
  sources: /\.(java|kt|scala|groovy)$/,
  detect,
  checksMembers: ({ files }) => files.some((name) => /^settings\.gradle(\.kts)?$/.test(name)),
};
