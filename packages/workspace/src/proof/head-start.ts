// Runners for the likely trials start and compile beside the checks. Their tests run later, alone, on the altered tree.
import { randomUUID } from "node:crypto";
import path from "node:path";
import { type HeldCheck, holdCheck } from "../checks/held-check.js";
import type { CheckContext as Request } from "../checks/run-check.js";
import type { Hold } from "../runners/ask.js";
import type { ChangedFile } from "./change.js";
import { digest } from "./kept-baselines.js";
import type { Alteration, CheckContext } from "./types.js";

/** Only a runner that is the whole command can be held: a script around it would not wait. */
const PYTHON = /^(PYTHONPATH=\S+ )?(python3? -m (pytest|unittest)|pytest)( [\w ./=*'-]*)?$/;
const GO = /^go test( -(race|short|v|count=1|tags=[\w,]+))* \.\/\.\.\.$/;

/** Python loads none of the project while it waits, so it can serve any trial. Go has compiled a certain one. */
function keyOf(command: string, { undo = [], write = {} }: Alteration, { only, skipsVet }: Request): string {
  if (!GO.test(command)) return command;
  const packages = only && [...new Set(only.map((file) => path.posix.dirname(file)))].sort();
  return digest([command, undo.toSorted(), Object.entries(write).sort(), packages, skipsVet]);
}

/** Every changed Go file as the trial has it, so that no other trial's edits are compiled. */
function overlayFor({ undo = [], write = {} }: Alteration, change: ChangedFile[]): Hold["overlay"] {
  const overlay: Record<string, string | null> = {};
  for (const { file, kind, status, before, after } of change) {
    if (file.endsWith(".go")) {
      const [text, gone] = undo.includes(file) ? [before, "added"] : [write[file] ?? after, "deleted"];
      if (text === "" && status !== gone) return undefined;
      overlay[file] = status === gone ? null : text;
    } else if (kind !== "docs" && !file.startsWith(".")) return undefined;
  }
  return overlay;
}

export class HeadStart {
  readonly #waiting: { key: string; check: HeldCheck }[] = [];
  readonly #answers = new Map<string, Promise<unknown>>();
  #marks: string;

  constructor(private readonly shell: CheckContext["shell"]) {
    this.#marks = this.#newMarks();
  }

  #newMarks(): string {
    return path.join(this.shell.sharedDir, `reached-${randomUUID()}`);
  }

  /** The folder that the next run with probes will leave its marks in. */
  get marks(): string {
    return this.#marks;
  }

  takeMarks(): string {
    const taken = this.#marks;
    this.#marks = this.#newMarks();
    return taken;
  }

  /** What was worked out for a guess holds for the trial itself. */
  once<T>(question: string, answer: () => Promise<T>): Promise<T> {
    if (!this.#answers.has(question)) this.#answers.set(question, answer());
    return this.#answers.get(question) as Promise<T>;
  }

  start(command: string, alteration: Alteration, request: Request, change: ChangedFile[]): void {
    const overlay = GO.test(command) ? overlayFor(alteration, change) : undefined;
    if (!overlay && !PYTHON.test(command)) return;
    const check = holdCheck(command, this.shell, request, overlay);
    this.#waiting.push({ key: keyOf(command, alteration, request), check });
  }

  take(command: string, alteration: Alteration, request: Request): HeldCheck | undefined {
    const wanted = keyOf(command, alteration, request);
    const at = this.#waiting.findIndex(({ key }) => key === wanted);
    return at < 0 ? undefined : this.#waiting.splice(at, 1)[0]?.check;
  }

  async stop(): Promise<void> {
    await Promise.all(this.#waiting.splice(0).map(({ check }) => check.stop()));
  }
}
