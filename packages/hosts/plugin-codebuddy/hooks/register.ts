// Runs inside CodeBuddy. Deferring a tool there would add a prompt for approval, so the longest rare one is reworded.

type Described = { tool: string; description: string };
type Hook = ($: unknown, event: Described, next: (event: Described) => Promise<Described>) => Promise<Described>;

const KNOWN_TYPES = "message,broadcast,shutdown_request,shutdown_response,plan_approval_response";

const SEND_MESSAGE = `Message teammates, who cannot see your plain text. Address them by name, never by id. By type:
- message: recipient, content, summary (5 to 10 words). A background agent reports to the recipient "main".
- broadcast: content, summary. It costs a delivery for each teammate, so keep it for what all must know at once.
- shutdown_request: recipient, content.
- shutdown_response: request_id (from the request), approve, and content to give a reason. Words alone shut nothing down.
- plan_approval_response: request_id, recipient, approve, and content for feedback.
Replies reach you by themselves, and the user sees them. Track status with TaskUpdate, not with JSON messages.`;

export function register(on: (name: "tool.describe", hook: Hook) => void): void {
  on("tool.describe", async (_, event, next) => {
    const described = await next(event);
    const types = [...described.description.matchAll(/^### type: "(\w+)"/gm)].map(([, type]) => type);
    // A release with other types keeps its own words.
    return event.tool === "SendMessage" && types.join() === KNOWN_TYPES
      ? { ...described, description: SEND_MESSAGE }
      : described;
  });
}
