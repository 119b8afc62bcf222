import { rm } from "node:fs/promises";
import path from "node:path";
import { inputError } from "@devflow/core/errors";
import type { Spawn, SpawnResult } from "@devflow/rtk-router/spawn";

const MAX_RUNNING = 8;

export interface Job {
  number: number;
  /** Its output so far. Commands can read the file, but not change it. */
  log: string;
  /** Only sandboxed commands can reach its ports. */
  isPrivate: boolean;
  /** Set once it has ended. */
  result?: Partial<SpawnResult>;
  /** Throws if the job could not be started. */
  stop(): Promise<void>;
}

/** Commands that outlive the call that started them, such as a dev server. */
export interface Jobs {
  start(command: string): Promise<Job>;
  /** For a command that can reach the jobs over loopback. */
  spawn: Spawn;
  areRunning(): boolean;
  /** Both say whether anything was running. */
  stop(number: number): Promise<boolean>;
  stopAll(): Promise<boolean>;
}

interface JobOptions {
  dir: string;
  logDir: string;
  /** With no time limit. */
  spawn: Spawn;
  limited(spawn: Spawn): Spawn;
  /** Lets the commands that `spawn` starts from now on reach each other. True if nothing else can reach them. */
  shareNetwork(): Promise<boolean> | undefined;
}

export function openJobs({ dir, logDir, spawn, limited, shareNetwork }: JobOptions): Jobs {
  const jobs: Job[] = [];
  const running = (): Job[] => jobs.filter(({ result }) => !result);
  async function stop(some: Job[]): Promise<boolean> {
    await Promise.allSettled(some.map((job) => job.stop()));
    return some.length > 0;
  }
  return {
    spawn: limited(spawn),
    async start(command): Promise<Job> {
      if (running().length >= MAX_RUNNING)
        throw inputError("too-many-jobs", `${MAX_RUNNING} commands are in the background already. Stop one first.`);
      const number = jobs.length + 1;
      const log = path.join(logDir, `${number}.log`);
      const [isPrivate = false] = await Promise.all([shareNetwork(), rm(log, { force: true })]);
      const stopping = new AbortController();
      const ended = spawn(command, { cwd: dir, outputFile: log, signal: stopping.signal });
      const job: Job = {
        number,
        log,
        isPrivate,
        async stop(): Promise<void> {
          stopping.abort();
          await ended;
        },
      };
      ended.catch(() => ({})).then((result) => Object.assign(job, { result }));
      jobs.push(job);
      return job;
    },
    areRunning: () => running().length > 0,
    stop: (number) => stop(running().filter((job) => job.number === number)),
    stopAll: () => stop(running()),
  };
}
