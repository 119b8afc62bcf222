import { readFile, stat } from "node:fs/promises";
import { inputError } from "@devflow/core/errors";
import type { Image } from "@devflow/core/tool";
import { imageDimensionsFromData } from "image-dimensions";

/** The strictest provider takes 5 MiB of base64, and 8,000 pixels a side. */
const MAX_BYTES = 3.75 * 1024 * 1024;
const MAX_PIXELS = 8000;
const TYPES = ["png", "jpeg", "gif", "webp"];
export const MAX_IMAGES = 8;

export const isImageName = (name: string): boolean => /\.(png|jpe?g|gif|webp)$/i.test(name);

const tooLarge = (name: string, size: string): Error =>
  inputError("image-too-large", `${name} is too large (${size}). An image may have 3.75 MB, and 8,000 pixels a side.`);

function checkSize(bytes: number, name: string): void {
  if (bytes > MAX_BYTES) throw tooLarge(name, `${(bytes / 1024 / 1024).toFixed(2)} MB`);
}

/** The type comes from the bytes, as providers refuse a JPEG that is called a PNG. */
export function toImage(bytes: Buffer, name: string): Image {
  checkSize(bytes.length, name);
  const { type = "", width = 0, height = 0 } = imageDimensionsFromData(bytes) ?? {};
  if (!TYPES.includes(type)) throw inputError("bad-image", `${name} is not a PNG, JPEG, GIF or WebP image.`);
  if (Math.max(width, height) > MAX_PIXELS) throw tooLarge(name, `${width} by ${height} pixels`);
  return { mediaType: `image/${type}`, data: bytes.toString("base64") };
}

/** For images that a caller hands over as data. */
export function checkedImages(images: Image[]): Image[] {
  if (images.length > MAX_IMAGES) throw inputError("too-many-images", `A message may have ${MAX_IMAGES} images.`);
  return images.map(({ data }, at) => toImage(Buffer.from(data, "base64"), `Image ${at + 1}`));
}

export async function loadImage(file: string, name: string): Promise<Image> {
  const info = await stat(file).catch(() => undefined);
  if (!info?.isFile()) throw inputError("no-image", `There is no file ${name}.`);
  checkSize(info.size, name);
  return toImage(await readFile(file), name);
}
