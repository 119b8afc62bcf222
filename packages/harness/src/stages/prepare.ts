import { mapRequirement } from "@devflow/code-map";
import { resolveLinks } from "@devflow/core/paths";
import { createHandoff } from "@devflow/handoff";
import {
  borrowLfsObjects,
  createClone,
  createStandIn,
  detectCommands,
  git,
  includeUncommitted,
  prepareClone,
  settleInnerRepositories,
} from "@devflow/workspace";
import { commandWatch } from "../state/progress.js";
import type { Facts, Handler } from "../state/types.js";
import { Checker } from "./checker.js";
import type { Run } from "./stage.js";

/** Before any model is paid: clone, set up and draw the first map. */
export function prepareStage(run: Run): Handler {
  const { folders, artifacts, code, config, levers, shells, plugins, report } = run;
  const { ecosystems } = plugins;
  return async (job) => {
    const { signal, state } = job;
    const { input } = state;
    const [source, dir] = [folders.root, run.dir];
    await (input.inPlace
      ? createStandIn(resolveLinks(source), folders.clone)
      : createClone(source, folders.clone, input.commit));
    if (input.unfinished) await borrowLfsObjects(source, dir, input.unfinished.commit);
    const secrets = input.dirty === "included" ? await includeUncommitted(source, dir, input.commit) : [];
    if (secrets.length > 0)
      report({ type: "note", text: `Left out as likely secrets, unless you "git add" them: ${secrets.join(", ")}` });
    const facts: Facts = { commit: input.unfinished?.commit ?? (await git(dir, ["rev-parse", "HEAD"])) };
    if (input.reviewBase)
      return { type: "finished", handoff: createHandoff({ outcome: "review", summary: "Cloned." }), facts };

    const commands = await detectCommands(dir, config, ecosystems);
    const prepared = await prepareClone({
      ecosystems,
      dir,
      source,
      commands,
      signal,
      shell: await shells.open(),
      artifacts,
      ...commandWatch(report),
    });
    signal.throwIfAborted();
    if (!prepared.ok) return { type: "paused", reason: `${prepared.message}\nNo model was called.` };

    await settleInnerRepositories(dir);
    const setUp = { skipped: prepared.skipped, fault: prepared.fault };
    // Usually the baseline is taken while the model reads. Not when it would see other files, or is likely to be stopped.
    if (input.unfinished || setUp.fault) {
      const problem = await new Checker(run, job, { commands, setUp }, "HEAD").takeBaseline();
      if (problem) return { type: "paused", reason: `${problem}\nNo model was called.` };
    }
    if (input.unfinished) await git(dir, ["reset", "--quiet", "--hard", facts.commit]);

    const symbols = levers ? await mapRequirement(code.map, input.requirement) : [];
    const summary = commands.checks.length === 0 ? "No checks were found." : `Checks: ${commands.checks.join("; ")}.`;
    const outcome = input.plan ? "planned" : (input.size ?? "small");
    return {
      type: "finished",
      handoff: createHandoff({ outcome, summary, codeMap: { symbols } }),
      facts: { ...facts, commands, setUp },
    };
  };
}
