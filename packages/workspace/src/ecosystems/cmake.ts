import { type Commands, type Ecosystem, type Folder, NO_COMMANDS, textOf } from "./ecosystem.js";

const BUILD = "cmake-build-check";

async function detect(folder: Folder): Promise<Commands> {
  if (!/^\s*(enable_testing\s*\(|include\s*\(\s*CTest\b)/im.test(await textOf(folder, "CMakeLists.txt")))
    return NO_COMMANDS;
  const configure = `cmake -B ${BUILD}`;
  const test = `ctest --test-dir ${BUILD} --output-on-failure`;
  return { setup: [configure], checks: [`${configure} && cmake --build ${BUILD} && ${test}`] };
}

export const cmake: Ecosystem = {
  name: "cmake",
  manifests: /^CMakeLists\.txt$/,
  sources: /\.([ch](c|pp|xx)?|cu|cmake)$/,
  detect,
  checksMembers: () => true,
};
