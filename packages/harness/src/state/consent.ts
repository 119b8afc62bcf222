/** What a question in the middle of the work is about. */
export interface ConsentRequest {
  kind: "unconfined" | "destructive" | "fetch";
  /** The tool call that waits for the answer. */
  id?: string | undefined;
  /** The command or the URL. */
  subject: string;
  /** Aborted when the answer is no longer needed. */
  signal?: AbortSignal | undefined;
}

export type Confirm = (question: string, about?: ConsentRequest) => Promise<boolean>;
