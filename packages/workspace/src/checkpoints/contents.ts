// The contents of files, byte for byte, in a git object store of DevFlow's own.
import { existsSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import path from "node:path";
import { DevflowError } from "@devflow/core/errors";
import { writeAtomic } from "@devflow/core/files";
import { execa } from "execa";
import { childEnv } from "../environment/secrets.js";
import { withoutProgramsIn } from "../environment/variables.js";
import { git, gitFile } from "../git/git.js";
import { isRepository } from "../git/outside-git.js";

const quoted = (file: string): string => `"${file.replaceAll(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;

export class Contents {
  readonly #dir: string;
  readonly #store: string;

  constructor(dir: string, store: string) {
    this.#dir = dir;
    this.#store = store;
  }

  /** What the project's repository already holds is borrowed, so a first checkpoint copies only uncommitted files. */
  async #create(): Promise<void> {
    const borrowed = path.join(this.#store, "objects", "info", "alternates");
    if (existsSync(borrowed)) return;
    const [format, objects] = isRepository(this.#dir)
      ? await Promise.all([git(this.#dir, ["rev-parse", "--show-object-format"]), gitFile(this.#dir, "objects")])
      : ["sha1", ""];
    await mkdir(this.#store, { recursive: true, mode: 0o700 });
    await git(this.#store, ["--git-dir=.", "init", "--quiet", "--bare", "--template=", `--object-format=${format}`]);
    await writeAtomic(borrowed, `${objects}\n`);
  }

  /** Stores files of the project, and returns an id for each. */
  async add(names: string[]): Promise<string[]> {
    if (names.length === 0) return [];
    await this.#create();
    const args = ["--git-dir=.", "-c", "core.compression=1", "hash-object", "-w", "--no-filters", "--stdin-paths"];
    const input = names.map((name) => `${quoted(path.join(this.#dir, name))}\n`).join("");
    return (await git(this.#store, args, {}, input)).split("\n");
  }

  async read(ids: string[]): Promise<Map<string, Buffer>> {
    const contents = new Map<string, Buffer>();
    if (ids.length === 0) return contents;
    // The project may have moved since the store was made.
    const borrowed = isRepository(this.#dir) && quoted(await gitFile(this.#dir, "objects"));
    const { stdout } = await execa("git", ["--git-dir=.", "cat-file", "--batch"], {
      cwd: this.#store,
      env: {
        ...withoutProgramsIn(childEnv(process.env), [this.#dir]),
        ...(borrowed && { GIT_ALTERNATE_OBJECT_DIRECTORIES: borrowed }),
      },
      extendEnv: false,
      input: `${ids.join("\n")}\n`,
      encoding: "buffer",
      stripFinalNewline: false,
      maxBuffer: Number.POSITIVE_INFINITY,
    });
    const output = Buffer.from(stdout.buffer, stdout.byteOffset, stdout.length);
    let at = 0;
    for (const id of ids) {
      const start = output.indexOf("\n", at) + 1;
      const size = Number(output.toString("latin1", at, start - 1).split(" ")[2]);
      if (Number.isNaN(size)) throw new DevflowError("checkpoint-damaged", `${this.#store} lacks the content ${id}.`);
      contents.set(id, output.subarray(start, start + size));
      at = start + size + 1;
    }
    return contents;
  }
}
