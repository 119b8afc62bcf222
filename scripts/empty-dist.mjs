// Every build starts here, so that the output of a deleted source file is never published.
import { rmSync } from "node:fs";

rmSync("dist", { recursive: true, force: true });
