// The few sibling modules are bundled, so that this one tarball works beside any install of the CLI.
import { bundle } from "../../scripts/bundle.mjs";

const shared = { outdir: "dist", external: ["@temporalio/*"] };

await bundle({ ...shared, entryPoints: ["src/index.ts"] });
// Temporal finds workflows by their names, and runs them where no module of Node's exists.
// It lacks `queueMicrotask` too, which p-limit calls.
const banner = { js: "const queueMicrotask = (task) => void Promise.resolve().then(task);" };
await bundle({ ...shared, entryPoints: ["src/workflows.ts"], minify: false, banner });
