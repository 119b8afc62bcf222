import { clipToTokens, estimateTokens } from "@devflow/core/tokens";
import { ROLLOVER_TOKEN_LIMIT } from "@devflow/handoff/rollover";
import type { Message } from "../model/model.js";
import { renderMessage, renderMessages } from "../model/transcript.js";
import type { Conversation, UserTurn } from "./conversation.js";
import type { Settings } from "./options.js";

/** The most that the last two rounds may take along, so that what was just read is not read again. */
const RECENT_TOKENS = 8000;
/** A message this short cannot stand alone. */
const SHORT_ANSWER_TOKENS = 50;
const PROPOSAL_TOKENS = { latest: 4000, earlier: 500 };
const DIGEST = { lines: 40, lineTokens: 40 };

const section = (tag: string, body: string): string => (body ? `<${tag}>\n${body}\n</${tag}>` : "");

/** Keeps the start and the end, where a text states its subject and its conclusion. */
function clipMiddle(text: string, maxTokens: number): string {
  if (estimateTokens(text) <= maxTokens) return text;
  const reverse = (part: string): string => [...part].reverse().join("");
  const tail = reverse(clipToTokens(reverse(text), maxTokens >> 1));
  return `${clipToTokens(text, maxTokens >> 1)}\n[…]\n${tail}`;
}

function renderTurn({ text, answers }: UserTurn, isLatest: boolean): string {
  const keep = isLatest || estimateTokens(text) <= SHORT_ANSWER_TOKENS;
  const proposal = keep ? clipMiddle(answers, PROPOSAL_TOKENS[isLatest ? "latest" : "earlier"]) : "";
  return [section("you-said", proposal), section("user", text)].filter(Boolean).join("\n");
}

/** All the user's words. Only when they would crowd the window do those in the middle move to an artifact. */
async function renderTurns(turns: UserTurn[], { model, artifacts }: Settings): Promise<string[]> {
  const rendered = turns.map((turn, at) => renderTurn(turn, at === turns.length - 1));
  let excess = estimateTokens(rendered.join("")) - model.profile.window / 4;
  let end = 1;
  while (excess > 0 && end < rendered.length - 1) excess -= estimateTokens(rendered[end++] ?? "");
  if (end === 1 || !artifacts) return rendered;
  const { name } = await artifacts.add("user-messages", rendered.slice(1, end).join("\n"));
  return rendered.toSpliced(1, end - 1, `[${end - 1} more messages from the user: recall ${name}]`);
}

/** The last two rounds as text. When they are too large, the newest results stay and the others shrink to a line. */
function recentRounds(messages: Message[], budget: number): string {
  const starts = messages.flatMap((message, at) => (message.role === "assistant" ? at : []));
  const recent = messages
    .slice(starts.at(-2) ?? starts.at(-1) ?? messages.length)
    .filter(({ role }) => role !== "user");
  let left = budget;
  const texts = recent.toReversed().flatMap((message) => {
    const whole = renderMessage(message);
    const text = estimateTokens(whole) <= left ? whole : clipMiddle(whole, DIGEST.lineTokens * 2);
    left -= estimateTokens(text);
    return left < -budget ? [] : text;
  });
  return texts.reverse().join("\n\n");
}

/** Stands in for a handoff that the model could not write. */
function digest({ messages, lastHandoff }: Conversation): string {
  const steps = messages
    .filter(({ role }) => role === "assistant")
    .flatMap((step) => renderMessage(step).split(/\n(?=\[call )/));
  const lines = steps.slice(-DIGEST.lines).map((step) => clipToTokens(step, DIGEST.lineTokens));
  return [clipMiddle(lastHandoff, ROLLOVER_TOKEN_LIMIT), "Your last steps:", ...lines].join("\n").trim();
}

/** The first message of the next conversation. All that it leaves out is stored under an address that it names. */
export async function composeOpening(conversation: Conversation, options: Settings): Promise<string> {
  const { artifacts, rollover } = options;
  const { messages, handoff, unanswered, userTurns, contextTokens, startTokens } = conversation;
  const archive = await artifacts?.add(
    "conversation",
    `${renderMessages(messages)}\n\n${section("handoff", handoff?.text ?? "")}`,
  );
  const turns = await renderTurns(userTurns, options);
  const answered = turns.length - unanswered.filter(({ text }) => text).length;
  // A third of the growth at most, so that a rollover always frees most of what it was made for.
  const recentBudget = Math.min(RECENT_TOKENS, (contextTokens - startTokens) / 3);
  return [
    "Your work continues here from an earlier conversation that grew too long. What you read there is gone, unless it is shown here.",
    ...turns.slice(0, answered),
    section("your-handoff", handoff ? clipMiddle(handoff.text, ROLLOVER_TOKEN_LIMIT * 1.25) : digest(conversation)),
    section("state", (await (rollover ? rollover.carry?.() : "")) ?? ""),
    section("last-rounds", unanswered.length > 0 ? "" : recentRounds(messages, recentBudget)),
    archive && `The earlier conversation is artifact ${archive.name}. Recall from it by pattern only what you lack.`,
    ...turns.slice(answered),
    ...unanswered.map(({ context }) => context),
    unanswered.length > 0 ? "" : "Go on from the next step. Do not repeat finished work.",
  ]
    .filter(Boolean)
    .join("\n\n");
}
