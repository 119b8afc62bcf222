/** A way in which a reply cannot be used: what the model is told, and the user if it goes on. */
export interface Fault {
  complaint: string;
  correction?: string;
}

export const FAULTS = {
  cutOff: {
    complaint: "were cut off by its output limit",
    correction: "The output limit cut your reply off. Go on from there, with less in each reply and call.",
  },
  empty: { complaint: "were empty", correction: "Your reply was empty. Go on with the work." },
  unfinished: {
    complaint: "called no tool, and it never handed off",
    correction:
      "Nobody reads plain replies here. Go on with your tools, and when you are done or stuck, call the one that hands off.",
  },
  callsAsText: {
    complaint: "held tool calls as plain text. The server needs the tool parser or chat template that fits this model",
    correction: "That call arrived as plain text, so it did not run. Make it as a real tool call.",
  },
  unusableCalls: { complaint: "held no usable tool call" },
} satisfies Record<string, Fault>;

/** The marks that open models write around a call, or its bare JSON. */
const CALL_MARKUP =
  /<function[= ]|<\/?(\w+:)?tool_call|<invoke name=|\[TOOL_CALLS\]|<[|｜][\w▁]*(tool|call|DSML)|"name":\s*"\w+",\s*"(arguments|parameters)"/;

export function faultOfText(reply: string): Fault {
  return CALL_MARKUP.test(reply) ? FAULTS.callsAsText : reply ? FAULTS.unfinished : FAULTS.empty;
}
