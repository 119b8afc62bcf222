import { crc32 } from "node:zlib";
import { estimateTokens } from "@devflow/core/tokens";
import type { About, Opening, RoundSink } from "../rounds/round.js";
import type { TranscriptEvent } from "../transcripts/readers/types.js";
import { inputTokensOf, NO_USAGE } from "../usage.js";
import { type CommandClassifier, purposeOf } from "./calls.js";
import type { Draft } from "./draft.js";
import { Sequence } from "./sequence.js";
import { Sizer } from "./sizing.js";

/** The framing of a call, and again of its result. */
const CALL_OVERHEAD_TOKENS = 15;
/** No host's prompt is larger, so the rest of a larger first request is history from an earlier transcript. */
const MAX_FIXED_TOKENS = 50_000;
/** A request this much smaller than the one before follows a compaction or rewind, marked or not. */
const RESTART_SHARE = 0.6;
const SHORTENED = /\btruncated\b|\brecall\b|\bfull output\b/i;
const SHORTENED_SPAN = 400;
const SUBJECT_LENGTH = 160;
const TITLE_LENGTH = 100;
const MAX_HELD_RESULT = 256 * 1024;

interface RoundBuilderOptions {
  classify?: CommandClassifier;
  mask(text: string): string;
  /** Whether a request is part of the bill. Asked once for each. */
  counts(draft: Draft): boolean;
  begin(opening: Opening, about: About): RoundSink;
  /** Called for each response that has no usage. */
  onUnmetered(): void;
}

const newDraft = (id: string): Draft => ({
  id,
  time: undefined,
  model: "",
  usage: NO_USAGE,
  extra: [],
  identity: undefined,
  original: undefined,
  textTokens: 0,
  reasoningTokens: 0,
  calls: [],
  userTokens: 0,
  hostTokens: 0,
  restartFollows: false,
});

/** Turns one conversation's events into rounds. It holds two at a time, however long the conversation is. */
export class RoundBuilder {
  readonly #options: RoundBuilderOptions;
  readonly #sizer = new Sizer();
  readonly #sequence = new Sequence();
  readonly #closedIds = new Set<string>();
  /** The last request, waiting for the next one's size. At first it stands for what precedes any request. */
  #waiting = newDraft("");
  #open: Draft | undefined;
  #sink: RoundSink | undefined;
  readonly #about: About = { session: "", cwd: "", title: "", servers: [], calledServers: new Set() };
  #cwd = "";
  #restarted = false;

  constructor(options: RoundBuilderOptions) {
    this.#options = options;
  }

  add(event: TranscriptEvent): void {
    const draft = this.#open ?? this.#waiting;
    switch (event.type) {
      case "cwd":
        this.#cwd = event.path;
        this.#about.cwd ||= event.path;
        break;
      case "session":
        this.#about.session = event.id || this.#about.session;
        break;
      case "server":
        // As the host spells it in the names of its tools.
        this.#about.servers.push({ name: event.name.replaceAll(/[^\w-]/g, "_"), tokens: estimateTokens(event.text) });
        break;
      case "response":
        this.#addResponse(event);
        break;
      case "text":
      case "reasoning":
        draft[`${event.type}Tokens`] += estimateTokens(event.text);
        break;
      case "user":
        draft.userTokens += estimateTokens(event.text);
        this.#about.title ||= this.#titleOf(event.text);
        break;
      case "note":
        draft.hostTokens += estimateTokens(event.text);
        break;
      case "restart":
        draft.restartFollows = true;
        break;
      case "call":
        this.#addCall(draft, event);
        break;
      case "result":
        this.#addResult(draft, event);
    }
  }

  end(): void {
    this.#close();
    if (!this.#sink) return;
    this.#emit(this.#sink, undefined);
    this.#sink.end();
  }

  #titleOf(text: string): string {
    const masked = this.#options.mask(text).slice(0, 10 * TITLE_LENGTH);
    // Hosts wrap slash commands in tags.
    const words = masked.startsWith("<command-") ? masked.replaceAll(/<\/?command-\w+>/g, " ") : masked;
    return structuredClone(words.replaceAll(/\s+/g, " ").trim().slice(0, TITLE_LENGTH));
  }

  #addResponse({ id, time, model, usage, extra, identity, original }: TranscriptEvent & { type: "response" }): void {
    if (this.#open?.id !== id) {
      if (this.#closedIds.has(id)) return;
      this.#close();
    }
    this.#open ??= newDraft(id);
    this.#open.time ??= time;
    this.#open.model = model ?? this.#open.model;
    this.#open.identity = identity ?? this.#open.identity;
    this.#open.original = original ?? this.#open.original;
    if (extra?.length) this.#open.extra = extra;
    if (usage && inputTokensOf(usage) > 0 && usage.output >= this.#open.usage.output) this.#open.usage = usage;
  }

  #addCall(draft: Draft, { id, name, input }: TranscriptEvent & { type: "call" }): void {
    if (name.startsWith("mcp__")) this.#about.calledServers.add(name.split("__")[1] ?? "");
    // Listing every field gives all calls one shape, which the engine copies several times faster.
    const { kind, subject, files, edit, foldable } = purposeOf(name, input, this.#cwd, this.#options.classify);
    const argumentTokens = CALL_OVERHEAD_TOKENS + estimateTokens(JSON.stringify(input) ?? "");
    draft.calls.push({
      id,
      kind,
      // Masked first: half a credential would no longer be recognised.
      subject: subject.length > SUBJECT_LENGTH ? this.#options.mask(subject).slice(0, SUBJECT_LENGTH) : subject,
      files,
      edit,
      foldable,
      argumentTokens,
      resultTokens: 0,
      result: "",
      fingerprint: undefined,
      failed: false,
      shortened: false,
    });
  }

  #addResult(draft: Draft, { id, text, isError = false }: TranscriptEvent & { type: "result" }): void {
    const tokens = CALL_OVERHEAD_TOKENS + estimateTokens(text);
    const call = draft.calls.findLast((candidate) => candidate.id === id);
    if (!call) {
      draft.hostTokens += tokens;
      return;
    }
    call.resultTokens += tokens;
    call.failed = isError;
    if (call.kind !== "read" && call.kind !== "search") return;
    call.result = text.length <= MAX_HELD_RESULT ? text : undefined;
    if (call.kind === "read") call.fingerprint = `${call.subject} ${text.length} ${crc32(text)}`;
    else call.shortened = SHORTENED.test(text.slice(0, SHORTENED_SPAN) + text.slice(-SHORTENED_SPAN));
  }

  #close(): void {
    const draft = this.#open;
    this.#open = undefined;
    if (!draft) return;
    const input = inputTokensOf(draft.usage);
    if (input === 0) {
      // A failed or interrupted request has no usage, but what it left stays in the context.
      this.#options.onUnmetered();
      this.#waiting.calls.push(...draft.calls);
      for (const size of ["textTokens", "userTokens", "hostTokens"] as const) this.#waiting[size] += draft[size];
      this.#waiting.restartFollows ||= draft.restartFollows;
      return;
    }
    this.#closedIds.add(draft.id);
    if (this.#sink) this.#emit(this.#sink, input);
    else this.#sink = this.#options.begin(this.#opening(input), this.#about);
    this.#waiting = draft;
  }

  #opening(input: number): Opening {
    const userTokens = Math.min(input, this.#waiting.userTokens * this.#sizer.scale);
    const fixedTokens = Math.min(input - userTokens, MAX_FIXED_TOKENS);
    return { fixedTokens, userTokens, earlierTokens: input - userTokens - fixedTokens };
  }

  #emit(sink: RoundSink, nextInput: number | undefined): void {
    const draft = this.#waiting;
    const { time, model, usage, extra } = draft;
    const input = inputTokensOf(usage);
    draft.restartFollows ||= nextInput !== undefined && nextInput < input * RESTART_SHARE;

    const { merge, repeatedSearches } = this.#sequence.judge(draft);
    const shrinkTokens = this.#sizer.size(draft, draft.restartFollows ? undefined : nextInput);
    const { textTokens, reasoningTokens, calls, userTokens, hostTokens } = draft;
    sink.add({
      time,
      model,
      usage,
      extra,
      copied: !this.#options.counts(draft),
      restarted: this.#restarted,
      merge,
      repeatedSearches,
      textTokens,
      reasoningTokens,
      calls,
      userTokens,
      hostTokens,
      shrinkTokens,
    });
    this.#restarted = draft.restartFollows;
  }
}
