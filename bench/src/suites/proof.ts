// npm run bench -- proof CHECKOUT...
// Each checkout needs its history and its packages. Its tests are run with no sandbox.
import path from "node:path";
import { median, printTable } from "../measure.js";
import type { Cost } from "../proof/clock.js";
import { judgeProject, type Row } from "../proof/judge-project.js";
import type { Suite } from "../suite.js";

const share = (rows: Row[], holds: (row: Row) => boolean): string => `${rows.filter(holds).length} of ${rows.length}`;

function figures(name: string, rows: Row[]): string[] {
  const failing = rows.filter(({ failsOnParent }) => failsOnParent);
  const caught = (fault: keyof Row["faulty"]): string =>
    share(
      rows.filter(({ faulty }) => faulty[fault]),
      ({ faulty }) => faulty[fault] === "refused" || faulty[fault] === "unverified",
    );
  const ratios = (unit: keyof Cost): string =>
    [1, 0]
      .map((baselines) =>
        median(rows.map(({ costs }) => (baselines * costs.baseline[unit] + costs.proof[unit]) / costs.own[unit])),
      )
      .map((ratio) => ratio.toFixed(1))
      .join(", ");
  return [
    name,
    share(rows, ({ outcome }) => outcome === "refused"),
    share(failing, ({ outcome }) => outcome === "proven"),
    share(rows, ({ needsReview }) => needsReview),
    caught("noSource"),
    caught("noHunk"),
    caught("operator"),
    ratios("wall"),
    ratios("cpu"),
  ];
}

export const run: Suite = async ({ paths }) => {
  if (paths.length === 0) return console.log("Name the checkouts to measure.");
  const projects = new Map<string, Row[]>();
  for (const source of paths) {
    const [name, rows] = [path.basename(source), [] as Row[]];
    projects.set(name, rows);
    for await (const row of judgeProject(source)) {
      if ("skipped" in row) {
        console.log(`${name} ${row.skipped.id.slice(0, 7)} is left out: its own checks fail here`);
        continue;
      }
      rows.push(row);
      const { commit, ...rest } = row;
      console.log(
        name,
        commit.id.slice(0, 7),
        JSON.stringify(rest, (_, value) => (typeof value === "number" ? Math.round(value) : value)),
      );
    }
  }
  console.log();
  printTable(
    [
      "Project",
      "Refused",
      "Proven",
      "For review",
      "Caught: no source",
      "No hunk",
      "Wrong operator",
      "Time: new, kept baseline",
      "CPU",
    ],
    [...[...projects].map(([name, rows]) => figures(name, rows)), figures("All", [...projects.values()].flat())],
  );
};
