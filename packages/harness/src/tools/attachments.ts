// What the user's own words name: screenshots and web pages. Nobody else's text may be passed here.
import { statSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { messageOf } from "@devflow/core/errors";
import type { ToolResult } from "@devflow/core/tool";
import type { Brought } from "../state/notes.js";
import { joinSections } from "../state/sections.js";
import { loadImage, MAX_IMAGES } from "./images.js";
import { addressesIn, type Web } from "./web.js";

/** Further addresses are left for the model to read, if it needs them. */
const MAX_PAGES = 3;
const LONGEST_PATH = 500;
/** Only a pasted listing names more. */
const MOST_NAMES = 50;
const CODE = /```.*?```|`[^`\n]*`/gs;
/** Names that are reserved for examples. */
const EXAMPLE_HOST = /(^|\.)(example\.(com|org|net)|example|invalid)$/;

interface Sources {
  /** Where relative paths may start, the likeliest first. */
  folders: string[];
  web: Web;
  warn(text: string): void;
}

export type Attach = (ownWords: string, signal?: AbortSignal) => Promise<Brought>;

function existingFile(name: string, folders: string[]): string | undefined {
  try {
    const plain = name.startsWith("file://") ? fileURLToPath(name) : name.replace(/^~(?=\/)/, homedir());
    // A terminal escapes the spaces of a file that is dropped on it.
    return [plain, plain.replaceAll(/\\(.)/g, "$1")]
      .flatMap((each) => folders.map((folder) => path.resolve(folder, each)))
      .find((file) => statSync(file, { throwIfNoEntry: false })?.isFile());
  } catch {
    return undefined;
  }
}

/** A screenshot's name often holds spaces, so each is the longest text before its ending that names a file. */
export function imagesNamed(text: string, folders: string[]): string[] {
  const files = [...text.matchAll(/\.(png|jpe?g|gif|webp)(?![\w/])/gi)]
    .slice(0, MOST_NAMES)
    .flatMap(({ index, 0: ending }) => {
      const line = text.slice(Math.max(0, index - LONGEST_PATH), index + ending.length).replace(/^.*\n/s, "");
      const starts = [...line.matchAll(/^|(?<=[\s"'`(<[@=]|:(?!\/\/)|[^ -~])/g)].map((start) => start.index);
      return starts.flatMap((start) => existingFile(line.slice(start), folders) ?? []).slice(0, 1);
    });
  return [...new Set(files)];
}

export function attacher({ folders, web, warn }: Sources): Attach {
  async function open(file: string): Promise<ToolResult> {
    const name = path.basename(file);
    try {
      return { text: `Attached image: ${name}`, images: [await loadImage(file, name)] };
    } catch (error) {
      return { text: `Not attached: ${messageOf(error)}`, isError: true };
    }
  }

  return async (ownWords, signal) => {
    web.allow(ownWords);
    const files = imagesNamed(ownWords, folders);
    if (files.length > MAX_IMAGES) warn(`Only the first ${MAX_IMAGES} images are attached.`);
    // An address in code is data that the task is about, and seldom a page to read.
    const pages = addressesIn(ownWords.replaceAll(CODE, " ")).filter(
      (each) => !EXAMPLE_HOST.test(new URL(each).hostname),
    );
    const results = await Promise.all([
      ...files.slice(0, MAX_IMAGES).map(open),
      ...pages.slice(0, MAX_PAGES).map((address) => web.read(address, { signal })),
    ]);
    for (const { text, isError } of results) if (isError && !signal?.aborted) warn(text);
    return {
      context: joinSections(results.map(({ text }) => text)) || undefined,
      images: results.flatMap(({ images }) => images ?? []),
    };
  };
}
