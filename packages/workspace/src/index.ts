export { type Applied, applyBranch } from "./apply/apply.js";
export { isSquashedInHead } from "./apply/squashed.js";
export { type Checkpoints, openCheckpoints, type Undone } from "./checkpoints/checkpoints.js";
export { recordedChanges } from "./checkpoints/net-changes.js";
export { openSwaps, replacedVersions } from "./checkpoints/swaps.js";
export { hasInlineTests, withoutInlineTests } from "./checks/inline-tests.js";
export { type CheckRun, runCheck, runCommand, stepRunner } from "./checks/run-check.js";
export { onDeliveredTree, settleTree } from "./delivery/delivered-tree.js";
export { describeLeftOff, type LeftOff, noteWritten, sortNewFiles, type Work } from "./delivery/left-off.js";
export { putBackSetAside } from "./delivery/set-aside.js";
export { asSetUp } from "./delivery/set-up-output.js";
export { projectKey, removeTree, sizeOnDisk } from "./disk/folders.js";
export { type Commands, detectCommands } from "./ecosystems/detect.js";
export type { Ecosystem } from "./ecosystems/ecosystem.js";
export { formattingCommands } from "./ecosystems/formatters.js";
export { currentBranch, isAncestor, moveBranch, requireBranchName, requireRoomFor } from "./git/branches.js";
export {
  changesBetween,
  changesWithMoves,
  clearStaleLocks,
  commitAll,
  createClone,
  describeChange,
  diffBetween,
  type FileChange,
} from "./git/clone.js";
export { decrypted, followCheckout } from "./git/filters.js";
export { git, gitPaths, tryGit } from "./git/git.js";
export { borrowLfsObjects } from "./git/lfs.js";
export { offBranchGuard, settleInnerRepositories, strayRepositories, undoSubmoduleEdits } from "./git/off-branch.js";
export { unignoredFiles } from "./git/outside-git.js";
export { deliver, findCommit, isInHead, resolveCommit } from "./git/source.js";
export { withStandIn } from "./git/stand-in.js";
export { subjectFor } from "./git/subject.js";
export { changedPaths, restore, restorePaths, snapshot, textAt, withPathsFrom } from "./git/tree.js";
export { firstBaseline } from "./proof/first-baseline.js";
export { Gate } from "./proof/gate.js";
export { environmentStamp } from "./proof/kept-baselines.js";
export { citesPassingTest } from "./proof/named-tests.js";
export type { CodeReader, Proof, ProofLevel, Verdict } from "./proof/types.js";
export { describeBaseline, describeCounts, describeForReview, needsReview } from "./proof/verdict-text.js";
export {
  type Comment,
  createArguments,
  findPullRequest,
  gh,
  ghCommand,
  type ReviewThread,
  readIssue,
  unresolvedThreads,
} from "./remote/github.js";
export { chooseRemotes, gitSetting, lastPush, notePush, type Remotes } from "./remote/remotes.js";
export { catchUp, fetchBranch, pushBranch, type RemoteBranch, strayCommits } from "./remote/sync.js";
export { REPORTERS } from "./runners/ask.js";
export type { TestReport, TestResult } from "./runners/report.js";
export { hiddenFromTools } from "./sandbox/hidden-paths.js";
export { SANDBOX_PARTS } from "./sandbox/runtime.js";
export { openShell, type Shell } from "./sandbox/shell.js";
export { sandboxSupport } from "./sandbox/support.js";
export { knownSecrets, secretsInGitOutput } from "./secret-files/values.js";
export { createStandIn } from "./setup/in-place.js";
export { prepareClone } from "./setup/prepare.js";
export { reuseInstalled } from "./setup/reuse.js";
export { releaseInstalled } from "./setup/spare.js";
export { hasUncommittedChanges, includeUncommitted } from "./setup/uncommitted.js";
