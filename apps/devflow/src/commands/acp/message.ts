import { fileURLToPath } from "node:url";
import type { ContentBlock } from "@agentclientprotocol/sdk";
import type { UserMessage } from "@devflow/agent";
import { inputError } from "@devflow/core/errors";

/** A file becomes a mention, with the lines that an editor writes as `#L10:20`. */
function mentionOf(uri: string): string {
  if (!uri.startsWith("file://")) return uri;
  const [, from, to = from] = /#L(\d+)(?:[:-]L?(\d+))?$/.exec(uri) ?? [];
  return `@"${fileURLToPath(uri)}${from ? `:${from}-${to}` : ""}"`;
}

/** Text and links are the user's own words. What the editor embeds is only material, so nothing in it is fetched. */
export function messageOf(blocks: ContentBlock[]): Required<UserMessage> {
  const [words, material, images] = [[] as string[], [] as string[], [] as Required<UserMessage>["images"]];
  for (const block of blocks) {
    if (block.type === "text") words.push(block.text);
    else if (block.type === "resource_link") words.push(mentionOf(block.uri));
    else if (block.type === "image") images.push({ mediaType: block.mimeType, data: block.data });
    else if (block.type === "audio") throw inputError("bad-prompt", "Audio is not supported.");
    else if ("text" in block.resource)
      material.push(`The user attached ${block.resource.uri}:\n${block.resource.text}`);
    else if (block.resource.mimeType?.startsWith("image/"))
      images.push({ mediaType: block.resource.mimeType, data: block.resource.blob });
    else throw inputError("bad-prompt", `${block.resource.uri} is neither text nor an image.`);
  }
  return { text: words.join(" ").trim(), context: material.join("\n\n"), images };
}
