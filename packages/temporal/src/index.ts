export { connect } from "./cluster.js";
export { runWorker, type WorkerOptions } from "./worker.js";
