import { workerData } from "node:worker_threads";
import { serveAnalysis } from "@devflow/ledger/analyze";
import { readOptions } from "./read-options.js";

await serveAnalysis(readOptions(workerData));
