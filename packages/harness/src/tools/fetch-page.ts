import { MIMEType } from "node:util";
import { proxiedFetch } from "@devflow/agent";
import { DevflowError } from "@devflow/core/errors";
import type { Image } from "@devflow/core/tool";
import type { Env } from "@devflow/workspace/secrets";
import { toImage } from "./images.js";

const MAX_BYTES = 4 * 1024 * 1024;
const TIMEOUT_MS = 15_000;
const TEXT_TYPE = /^text\/|[/+](json|xml|yaml|javascript|toml)$/;

export type Page = { redirect: URL } | { text: string; image?: Image };

async function htmlToText(html: string): Promise<string> {
  const { convert } = await import("html-to-text");
  const skipped = ["nav", "footer", "svg", "img", "noscript", "template"];
  return convert(html, {
    wordwrap: false,
    limits: { maxDepth: 200 },
    baseElements: { selectors: /<main[\s>]/i.test(html) ? ["main"] : ["body"] },
    selectors: [
      ...skipped.map((selector) => ({ selector, format: "skip" })),
      ...["h1", "h2", "h3", "h4", "h5", "h6"].map((selector) => ({ selector, options: { uppercase: false } })),
      { selector: "a", options: { hideLinkHrefIfSameAsText: true } },
      { selector: "tr", format: "block", options: { leadingLineBreaks: 1, trailingLineBreaks: 1 } },
      ...["td", "th"].map((selector) => ({ selector, format: "inlineSurround", options: { suffix: " | " } })),
    ],
  });
}

/** Stops at the limit, so a page that never ends costs no more than a long one. */
async function readBody({ body }: Response): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > MAX_BYTES) break;
  }
  return Buffer.concat(chunks);
}

/** One request with no credentials. A redirect is handed back, not followed. */
export async function fetchPage(url: URL, env: Env, signal: AbortSignal | undefined): Promise<Page> {
  const response = await (await proxiedFetch(env))(url, {
    headers: { accept: "text/markdown, text/plain, text/html;q=0.9, */*;q=0.5", "user-agent": "devflow" },
    signal: AbortSignal.any([AbortSignal.timeout(TIMEOUT_MS), ...(signal ? [signal] : [])]),
  });
  const { status, headers } = response;
  if (!response.ok) {
    await response.body?.cancel();
    const location = headers.get("location");
    if (status < 400 && location) return { redirect: new URL(location, url) };
    throw new DevflowError("fetch-failed", `The server answered ${status}.`);
  }
  const { essence, params } = new MIMEType(headers.get("content-type") || "text/plain");
  if (TEXT_TYPE.test(essence)) {
    const bytes = await readBody(response);
    const whole = new TextDecoder(params.get("charset") ?? "utf-8").decode(bytes.subarray(0, MAX_BYTES));
    const text = essence.includes("html") ? await htmlToText(whole) : whole;
    return { text: bytes.length > MAX_BYTES ? `${text}\n[Only the first 4 MB were fetched.]` : text };
  }
  if (essence.startsWith("image/")) return { text: "An image.", image: toImage(await readBody(response), "It") };
  await response.body?.cancel();
  throw new DevflowError("fetch-failed", `It is ${essence}, and only text and images are fetched.`);
}
