import { messageOf } from "@devflow/core/errors";
import type { Tool, ToolResult } from "@devflow/core/tool";
import type { Code } from "./code.js";
import { isImageName, loadImage, MAX_IMAGES } from "./images.js";
import { isAddress, type Web } from "./web.js";

/** Lets `read` open images and web addresses too. A tool of their own would be paid for in every request. */
export function withImagesAndPages(read: Tool, code: Code, web: Web | undefined): Tool {
  async function look(name: string): Promise<ToolResult> {
    try {
      return { text: `${name}: an image.`, images: [await loadImage(code.locate(name), name)] };
    } catch (error) {
      return { text: messageOf(error), isError: true };
    }
  }

  return {
    ...read,
    description: `${read.description} Also images and URLs.`,
    async handler(input, context): Promise<ToolResult> {
      const { targets } = input as { targets: string[] };
      const others = [...new Set(targets)].filter((target) => isAddress(target) || isImageName(target));
      if (others.length === 0) return read.handler(input, context);
      if (others.length > MAX_IMAGES) return { text: `Give at most ${MAX_IMAGES} images and URLs.`, isError: true };
      const rest = targets.filter((target) => !others.includes(target));
      const asker = { id: context.meta?.id as string | undefined, signal: context.signal };
      const results = await Promise.all([
        ...(rest.length > 0 ? [read.handler({ ...(input as object), targets: rest }, context)] : []),
        ...others.map((target) => (web && isAddress(target) ? web.read(target, asker) : look(target))),
      ]);
      return {
        text: results.map(({ text }) => text).join("\n\n"),
        images: results.flatMap(({ images }) => images ?? []),
        isError: results.every(({ isError }) => isError),
      };
    },
  };
}
