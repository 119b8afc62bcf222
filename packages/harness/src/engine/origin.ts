// Where a run's work starts from.
import { inputError } from "@devflow/core/errors";
import { readTextIfPresent } from "@devflow/core/files";
import { clipToTokens, estimateTokens } from "@devflow/core/tokens";
import { renderHandoff, renderList } from "@devflow/handoff";
import { hasEnded, RunStore } from "@devflow/workflow";
import {
  currentBranch,
  findCommit,
  hasUncommittedChanges,
  isInHead,
  isSquashedInHead,
  resolveCommit,
} from "@devflow/workspace";
import parseDiff from "parse-diff";
import { type FollowUpOptions, sharedBranch } from "../github/follow-up.js";
import { userWords } from "../stages/briefing.js";
import { withoutHeaders } from "../stages/review-material.js";
import { deliveryOf, pushedBranch } from "../state/delivery.js";
import { answerField, findingsField } from "../state/fields.js";
import { findRun } from "../state/folders.js";
import { baseCommit, lineageOf, openFindings } from "../state/history.js";
import { readNotes } from "../state/notes.js";
import { joinSections } from "../state/sections.js";
import type { RunInput, State, Store } from "../state/types.js";

const PATCH_TOKENS = 800;

type Warn = (text: string) => void;
export interface Origin
  extends Pick<
    RunInput,
    "commit" | "inPlace" | "dirty" | "earlier" | "lineage" | "unfinished" | "branch" | "startBranch" | "buildsOn"
  > {
  /** What is unresolved in the branch's pull request. */
  reviewText?: string | undefined;
}

export async function fromCheckout(root: string, includeDirty: boolean | undefined, warn: Warn): Promise<Origin> {
  const commit = await resolveCommit(root, "HEAD");
  const startBranch = await currentBranch(root);
  if (!(await hasUncommittedChanges(root))) return { commit, startBranch };
  if (!includeDirty)
    warn(
      "Your uncommitted changes stay where they are and are not part of this run. --include-dirty takes them along.",
    );
  return { commit, startBranch, dirty: includeDirty ? "included" : "left-out" };
}

function describeEarlier(state: State): string {
  const lastOfEach = new Map(
    state.history
      .filter(
        ({ role, handoff }) => ["architect", "developer", "solo"].includes(role) || handoff?.outcome === "answered",
      )
      .map(({ role, handoff }) => [role, handoff]),
  );
  const handoffs = [...lastOfEach.values()].flatMap((handoff) =>
    handoff ? [renderHandoff({ ...handoff, artifacts: [], nextStep: undefined }, [answerField])] : [],
  );
  return [
    userWords(state, "It was asked: "),
    ...handoffs,
    state.reason && `It failed: ${state.reason}`,
    findingsField.render(openFindings(state)),
  ]
    .filter(Boolean)
    .join("\n");
}

/** A short change whole, and a long one by its places. */
function describePatch(patch = ""): string {
  if (estimateTokens(patch) <= PATCH_TOKENS) return patch && `Its diff:\n${withoutHeaders(patch)}`.trimEnd();
  const places = parseDiff(patch).map(({ from, to, deleted, chunks }) =>
    deleted
      ? `${from} (deleted)`
      : `${to}:${chunks.map(({ newStart, newLines }) => `${newStart}-${newStart + newLines - 1}`).join(",")}`,
  );
  return clipToTokens(renderList("It changed", places), PATCH_TOKENS);
}

/** A failed run's work is not accepted yet, so the follow-up answers for it: checks and reviews measure from before it. */
function onTopOf(state: State, tip: string): Origin {
  const lineage: Origin["lineage"] = [...lineageOf(state), tip];
  if (state.status !== "failed") return { commit: tip, lineage };
  const isDisputed = state.input.unfinished?.isDisputed || openFindings(state).some(({ blocking }) => blocking);
  return { commit: baseCommit(state), lineage, unfinished: { commit: tip, isDisputed } };
}

/** From the earlier run's work; or from the checkout, if that has the work by now or the branch is gone. */
export async function fromEarlierRun(root: string, id: string, options: FollowUpOptions, warn: Warn): Promise<Origin> {
  const folders = findRun(root, id);
  const store: Store = new RunStore(folders.dir);
  const state = await store.read();
  if (!hasEnded(state))
    throw inputError("run-unfinished", `Run ${folders.id} has not ended. Resume or abort it first.`);
  const { commit, dirty, lineage, unfinished, startBranch, buildsOn = [] } = state.input;
  const delivery = deliveryOf(folders, state);
  const own = await findCommit(root, delivery ? `refs/heads/${delivery.branch}` : (unfinished?.commit ?? commit));
  const isInCheckout =
    own !== undefined && ((await isInHead(root, own)) || (await isSquashedInHead(root, lineageOf(state)[0], own)));
  const isOnIt = (await currentBranch(root)) === pushedBranch(folders, state);
  const shared = await sharedBranch(folders, state, { tip: own, isMerged: isInCheckout && !isOnIt }, options, warn);
  const tip = shared?.tip ?? own;
  const earlier = joinSections([
    describeEarlier(state),
    renderList("The user had added", readNotes(folders.dir)),
    describePatch(await readTextIfPresent(folders.patch)),
  ]);
  if (!tip) warn(`The work of run ${folders.id} is no longer on a branch, so this run starts from your checkout.`);
  if (!tip || (isInCheckout && !shared))
    return { ...(await fromCheckout(root, !delivery && dirty === "included", warn)), earlier };
  const common = {
    earlier,
    startBranch,
    branch: shared?.branch,
    reviewText: shared?.quoted,
    buildsOn: [...buildsOn, folders.id],
  };
  if (delivery) return { ...common, ...onTopOf(state, tip) };
  return { ...common, ...(unfinished ? { commit, lineage, unfinished } : { commit: tip, lineage }) };
}
