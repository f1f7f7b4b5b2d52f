import { readFileSync } from "node:fs";
import path from "node:path";
import type { MimeBundle } from "../../../core/host";
import { decodeUrl } from "../render/tree";
import { IMAGE_TYPES } from "../render/images";

/** An image file as an attachment, or undefined where `url` names none. */
export function readImage(folder: string, url: string): MimeBundle | undefined {
  const file = path.resolve(folder, decodeUrl(url.replace(/[?#].*/, "")));
  const type = IMAGE_TYPES[path.extname(file).toLowerCase()];
  try {
    return type ? { [type]: readFileSync(file).toString("base64") } : undefined;
  } catch {
    return undefined;
  }
}
