import childProcess from "node:child_process";
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import path from "node:path";
import { scratchDir } from "@devflow/testkit/scratch";
import { describe, expect, test } from "vitest";
import { applyTo, CIPHER, checkoutState, repoWith, sh, treeOf, withBranch } from "./scripted.js";

const WRITES = "writeFileSync renameSync unlinkSync rmSync rmdirSync mkdirSync symlinkSync fchmodSync fsync".split(" ");
const FILES = {
  ".gitattributes": "*.dat filter=crypt\n",
  "a.txt": "1\n2\n3\n4\n5\n",
  "b.dat": "old\n",
  "gone/c": "c",
  swap: "s",
};
const CHANGE =
  "echo 6 >> a.txt; echo new > b.dat; chmod +x b.dat; rm -r gone swap; mkdir swap; ln -s ../a.txt swap/link";
const SLOW = { timeout: 180_000 };
/** `npm run test:faults` tries every step. */
const STRIDE = process.env.EVERY_STEP ? 1 : 7;

// On first use, Node keeps the functions that this calls. They must be the real ones.
fs.rmSync(scratchDir(), { recursive: true });

/** Runs `work`, and calls `onStep` before each write and each program. That step fails if it returns true. */
async function withSteps(onStep, work) {
  const real = { ...fs, spawn: childProcess.spawn };
  let isInside = false;
  for (const name of WRITES)
    fs[name] = (...args) => {
      if (isInside) return real[name](...args);
      isInside = true;
      try {
        if (!onStep()) return real[name](...args);
        if (name === "writeFileSync") real[name](args[0], args[1].slice(0, args[1].length >> 1), args[2]);
        throw Object.assign(new Error("no space left"), { code: "ENOSPC" });
      } finally {
        isInside = false;
      }
    };
  childProcess.spawn = (program, ...rest) => real.spawn(onStep() ? "false" : program, ...rest);
  syncBuiltinESMExports();
  try {
    return await work();
  } finally {
    for (const name of WRITES) fs[name] = real[name];
    childProcess.spawn = real.spawn;
    syncBuiltinESMExports();
  }
}

describe.each([
  ["a merge", "sed -i 1d a.txt; git commit -qam Mine"],
  ["an uncommitted change", "git commit -q --amend -m Other; sed -i 1d a.txt"],
])("%s", (_, meanwhile) => {
  function setUp() {
    const root = repoWith(FILES, `${CIPHER}; rm -r .git/hooks`);
    const base = withBranch(root, CHANGE, `${meanwhile}; echo mine > notes.txt`);
    const images = scratchDir();
    let count = 0;
    return {
      root,
      apply: () => applyTo(root, base),
      save() {
        const image = path.join(images, String(count++));
        childProcess.execFileSync("cp", ["-pPR", root, image]);
        return image;
      },
      // A dead process's lock expires after some seconds.
      load: (image) =>
        sh(
          images,
          `rm -rf ${root}; cp -pPR ${image} ${root}; find ${root}/.git -name '*.lock' -exec touch -t 200001010000 {} +`,
        ),
    };
  }

  test("is all old or all new, whichever step fails", SLOW, async () => {
    const { root, apply, save, load } = setUp();
    const [start, before] = [save(), checkoutState(root)];
    let steps = 0;
    await withSteps(() => void steps++, apply);
    const wanted = treeOf(root);
    expect(wanted).toMatchObject({
      "a.txt": "644 2\n3\n4\n5\n6\n",
      "b.dat": "755 new\n",
      swap: { link: "-> ../a.txt" },
    });
    expect(steps).toBeGreaterThan(30);
    for (let failing = 0; failing < steps; failing++) {
      if (failing % STRIDE !== 0) continue;
      load(start);
      let step = 0;
      const error = await withSteps(() => step++ === failing, apply).then(
        () => undefined,
        (thrown) => thrown,
      );
      if (error) expect(checkoutState(root), `step ${failing}: ${error}`).toEqual(before);
      // As with git, an emptied folder that cannot be removed is no failure.
      else expect({ gone: {}, ...treeOf(root) }, `step ${failing}`).toEqual({ gone: {}, ...wanted });
    }
  });

  test("is finished by the next call, wherever it was killed", SLOW, async () => {
    const { root, apply, save, load } = setUp();
    // A kill leaves the disk as it is before a step, so one pass gives every state that a kill can leave.
    const images = new Map();
    await withSteps(() => {
      const state = JSON.stringify(treeOf(root, ["objects", "scratch"]));
      if (!images.has(state)) images.set(state, save());
    }, apply);
    const wanted = checkoutState(root);
    expect(images.size).toBeGreaterThan(10);
    for (const image of [...images.values()].filter((_, at) => at % STRIDE === 0)) {
      load(image);
      await apply();
      expect(checkoutState(root), image).toEqual(wanted);
      expect(fs.existsSync(path.join(root, ".git/index.lock"))).toBe(false);
    }
  });
});
