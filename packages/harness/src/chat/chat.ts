import path from "node:path";
import type { Outcome, UserMessage } from "@devflow/agent";
import { readTool, SeenLines } from "@devflow/code-map";
import { inputError } from "@devflow/core/errors";
import { devflowHome } from "@devflow/core/home";
import type { Tool } from "@devflow/core/tool";
import { idleLimitMs } from "@devflow/ledger/policy";
import { type Checkpoints, openCheckpoints, unignoredFiles } from "@devflow/workspace";
import { boundStateFolder } from "../disk/bound.js";
import { assemble } from "../engine/assemble.js";
import { checkOptions } from "../engine/given-options.js";
import { checkSetup } from "../engine/setup.js";
import { keepChat } from "../state/backup.js";
import { chatsDir, checkoutRoot, makeStateDir, newRunId, startTimeOf } from "../state/folders.js";
import { rememberOptions } from "../state/options.js";
import { noteOwner } from "../state/owner.js";
import type { CommandResult, Report } from "../state/progress.js";
import { joinSections } from "../state/sections.js";
import { checkedText } from "../state/user-text.js";
import { usageView } from "../state/view.js";
import { attacher } from "../tools/attachments.js";
import { SHOWN_FILES } from "../tools/file-diff.js";
import { guardSaves } from "../tools/guard-saves.js";
import type { RoleAgent } from "../tools/role-agent.js";
import { openWeb } from "../tools/web.js";
import { changesOf } from "./changes.js";
import { createChatAgent } from "./chat-agent.js";
import { claim } from "./claim.js";
import { guarded } from "./guards.js";
import { LossGuard } from "./losses.js";
import { readMentions } from "./mentions.js";
import { Outbox } from "./outbox.js";
import { type ChatMode, MODE_NEWS } from "./plan-mode.js";
import { taskOf } from "./requirement.js";
import { type ChatSettings, readSettings, writeSettings } from "./settings.js";
import { ShownLog } from "./shown.js";
import { conversationName, findChat, historyOf } from "./stored.js";
import { withModel } from "./switch-model.js";
import { Turns } from "./turns.js";
import type { Chat, ChatOptions } from "./types.js";
import { Undoing } from "./undo.js";

/** A mentioned file is shown whole up to this length, where `read` would give its outline. */
const MENTIONED_LINES = 1000;

/** Opens a conversation with one agent that works in the checkout itself. */
export async function createChat(options: ChatOptions): Promise<Chat> {
  checkOptions(options);
  const { resume, confirm = async (): Promise<boolean> => false } = options;
  const root = checkoutRoot(options.root, options.inPlace);
  const id = resume ? findChat(root, resume === true ? undefined : resume).id : newRunId();
  const [work, stateDir] = [devflowHome("chats", id), path.join(chatsDir(root), id)];
  let setup = await checkSetup({ root, work }, options, { runsCommands: true });
  const { config, env, redact, sandbox } = setup;
  let settings = readSettings(stateDir);
  makeStateDir(chatsDir(root));
  await rememberOptions(work, setup.options);
  await noteOwner(work, { root });
  const release = await claim(stateDir, id);
  const { records, code, shells, createAgent, close } = assemble(
    { id, root, dir: root, stateDir, work, isChat: true, readOnly: () => losses.readOnly() },
    { ...setup, modelFor: (role, moment) => setup.modelFor(role, moment) },
  );
  /** The user may run `git clean -fdx` at any moment. */
  function keepRecords(): void {
    makeStateDir(chatsDir(root));
    keepChat(id, stateDir);
  }
  const shown = new ShownLog(stateDir);
  const onEvent: Report = (event) => {
    if (event.type === "response" || event.type === "tool-result") keepRecords();
    shown.note(event, settings.conversation);
    if (event.type === "edit") undoing.noteChange();
    options.onEvent?.(event);
  };
  const note = (text: string): void => onEvent({ type: "note", text });
  const checkpoints: Checkpoints = openCheckpoints({
    dir: root,
    id,
    transact: (updates) => code.editor().transact(updates),
    accessOf: (files) => code.editor().accessOf(files),
    hasJobs: shells.hasJobs,
    onTooLarge: (names) => note(`Too large for /undo, so sandboxed commands cannot change: ${names.join(", ")}`),
  });
  const undoing: Undoing = new Undoing(checkpoints, note, confirm);
  const losses: LossGuard = new LossGuard(root, checkpoints, (named) => undoing.noteLoss(named));
  const keepingSaves = guardSaves(root, resume ? startTimeOf(id) : Date.now());
  const isPlanning = (): boolean => settings.mode === "plan";
  async function afterCommand(callId: string): Promise<void> {
    // The command has run, so a diff that cannot be shown must not read as its failure.
    const files = await changesOf({ root, id, env, redact }, { lastStep: true, limit: SHOWN_FILES + 1 }).catch(
      () => [],
    );
    if (files.length > 0) onEvent({ type: "edit", id: callId, files: files.slice(0, SHOWN_FILES) });
    if (files.length > SHOWN_FILES) note(`The command changed more than these ${SHOWN_FILES} files.`);
  }
  const guards = { checkpoints, losses, sandbox, confirm: options.confirm, keepingSaves, isPlanning, afterCommand };

  const web = openWeb({ env, confirm, artifacts: records.artifacts, allowedDomains: config.sandbox?.allowedDomains });
  const attach = attacher({ folders: [path.resolve(options.root), root], web, warn: note });
  let seen = new SeenLines();
  const mentionReader = (): Tool =>
    keepingSaves(readTool(code.map, { largeLines: MENTIONED_LINES, seen: setup.levers ? seen : undefined }));
  const outbox = new Outbox(
    { attach, mode: () => settings.mode, readMentions: (text) => readMentions(text, root, mentionReader(), note) },
    settings.hasPlanned ? undefined : "edit",
  );
  const { news, unread } = outbox;
  function change(changed: Partial<ChatSettings>): void {
    settings = { ...settings, ...changed };
    writeSettings(stateDir, settings);
  }
  function setMode(mode: ChatMode): void {
    if (!Object.hasOwn(MODE_NEWS, mode))
      throw inputError("bad-option", `There is no mode "${mode}". Known: edit, plan.`);
    if (mode !== settings.mode) change({ mode, hasPlanned: true });
  }

  async function openAgent(): Promise<RoleAgent["agent"]> {
    seen = new SeenLines();
    const { agent, openingSkills } = await createChatAgent({
      ...{ ...setup, dir: root, shells, createAgent, onEvent, confirm, inbox: outbox, web, seen },
      conversation: conversationName(settings.conversation),
      wrapTool: (tool) => guarded(tool, guards),
      isReadOnly: isPlanning,
      afterRound: async () => outbox.modeNews(),
      warningFor: (command) => losses.lossesOf(command, false).warning,
    });
    const skills = agent.started ? "" : await openingSkills([]);
    if (!news.includes(skills)) news.unshift(skills);
    return agent;
  }
  let agent = await openAgent().catch(async (error: unknown) => {
    await close().finally(release);
    throw error;
  });
  setMode(options.mode ?? settings.mode);
  const history: Chat["history"] = () => shown.addTo(historyOf(stateDir, settings.conversation), settings.conversation);
  for (const item of history()) if (item.type === "user") web.allow(item.text);

  const turns = new Turns(id, {
    limitMs: () => idleLimitMs(setup.modelFor("solo").profile),
    handOff: () => agent.beforeWait(Number.POSITIVE_INFINITY),
  });
  let isInTurn = false;
  const turn = (given: AbortSignal | undefined, take: (signal: AbortSignal) => Promise<Outcome>): Promise<Outcome> =>
    turns.alone((signal) => {
      isInTurn = true;
      keepRecords();
      return turns.awake(async () => {
        try {
          await code.findHidden();
          let outcome = await take(signal);
          // Words that came as the reply ended, or that a resumed turn had already answered without.
          while (outcome.status === "replied" && unread.length > 0) {
            const text = unread.shift() ?? "";
            onEvent({ type: "steered", text: redact(text) });
            outcome = await say({ text }, signal);
          }
          return outcome;
        } finally {
          isInTurn = false;
          keepRecords();
        }
      });
    }, given);
  async function say(message: UserMessage, signal: AbortSignal): Promise<Outcome> {
    const { text, ...brought } = await outbox.compose(message, signal);
    return agent.send(text, { ...brought, signal });
  }
  let closed: Promise<unknown> | undefined;

  return {
    id,
    get mode(): ChatMode {
      return settings.mode;
    },
    get model(): string {
      return setup.modelFor("solo").id;
    },
    get runOptions(): Chat["runOptions"] {
      return { ...setup.options, sandbox };
    },
    send: (message, { signal: given, ...material } = {}) =>
      turn(given, (signal) => {
        if (!message.trim() && !material.context && !material.images?.length)
          throw inputError("empty-message", "There is nothing to send.");
        undoing.beginTurn();
        return say({ ...material, text: joinSections([...unread.splice(0), message]) }, signal);
      }),
    steer(text): boolean {
      if (isInTurn) unread.push(checkedText(text, "message"));
      return isInTurn;
    },
    unheard: () => unread.splice(0),
    resume: (given = {}) => turn(given.signal, (signal) => agent.resume({ signal })),
    undo: () =>
      turns.alone(async () => {
        const restored = await undoing.undo();
        if (restored.length > 0) news.push(`The user undid the last edit of ${restored.join(", ")}.`);
        return restored;
      }),
    setMode,
    setModel: (model) =>
      turns.alone(() =>
        turns.awake(async () => {
          setup = await withModel(model, { root, work }, options, setup);
          await rememberOptions(work, setup.options);
          agent = await openAgent();
        }),
      ),
    clear: () =>
      turns.alone(() =>
        turns.awake(async () => {
          await shells.stopJobs();
          if (agent.started) change({ conversation: settings.conversation + 1 });
          outbox.clear();
          agent = await openAgent();
        }),
      ),
    shell: (command, given = {}) =>
      turns.alone(async (signal) => {
        let output = "";
        const onResult = (result: CommandResult): void => {
          output = result.output;
          onEvent({ type: "command-result", ...result });
        };
        const router = shells.router({ unconfined: true, onResult });
        undoing.beginTurn();
        undoing.noteChange();
        const { text, exitCode } = await checkpoints.step(() => router.run(command, { signal }));
        news.push(`The user ran: ${command}\n${text.trimEnd()}\n[exit ${exitCode}]`);
        return { exitCode, output };
      }, given.signal),
    diff: () => changesOf({ root, id, env, redact }),
    task: (extra) => taskOf(history(), extra),
    files: () => unignoredFiles(root),
    history,
    usage: () => usageView(records.ledger.totals()),
    async close(): Promise<void> {
      closed ??= turns.close().then(close).then(checkpoints.close).finally(release).then(boundStateFolder);
      await closed;
    },
  };
}
