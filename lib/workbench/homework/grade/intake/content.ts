/** Tells a notebook by its content, whatever the file is called. Reasons are for the instructor, in Chinese. */
import { isUtf8 } from "node:buffer";
import { notebookInText, UnreadableText } from "../../../lesson/as-text";
import { parseNotebook } from "../../../lesson/json";
import { hasNewerMarks } from "../../../lesson/marks";
import type { Notebook } from "../../../lesson/notebook";
import { textOf } from "./library";
import { LINK } from "./zip";

const NOT_A_NOTEBOOK = "文件损坏，或者不是笔记本";

/** What students hand in by mistake, by its first bytes in hexadecimal. */
const OTHER_KINDS: [RegExp, string][] = [
  [/^$/, "文件是空的"],
  [/^25504446/, "这是 PDF，不是笔记本"],
  [/^52617221/, "这是 RAR 压缩包，请先解压"],
  [/^377abcaf/, "这是 7z 压缩包，请先解压"],
  [/^1f8b/, "这是 gzip 压缩包，请先解压"],
  [/^d0cf11e0/, "这是 Word、Excel 一类的文档，不是笔记本"],
  [/^(89504e47|ffd8ff|47494638)/, "这是图片，不是笔记本"],
  [/^(4c00000001140200|626f6f6b00000000)/, LINK],
];

function parse(json: string): Notebook | undefined {
  try {
    const notebook = parseNotebook(json, "");
    return notebook.cells.every(({ source }) => typeof source === "string") ? notebook : undefined;
  } catch {
    return undefined;
  }
}

/** A notebook, or work that was copied as text, as Notepad saves them. */
function inText(bytes: Buffer): Notebook | string {
  try {
    const text = textOf(bytes);
    const isPage = /^\s*<(!doctype html|html)/i.test(text);
    const why = isPage ? "这是网页，不是笔记本。要交的是在网页里按“下载笔记本”得到的文件" : NOT_A_NOTEBOOK;
    return parse(text) ?? notebookInText(text) ?? why;
  } catch (error) {
    return error instanceof UnreadableText ? error.message : NOT_A_NOTEBOOK;
  }
}

/** The notebook, or why there is none. */
export function notebookIn(bytes: Buffer): Notebook | string {
  const other = OTHER_KINDS.find(([signature]) => signature.test(bytes.toString("hex", 0, 8)));
  const found = other?.[1] ?? ((isUtf8(bytes) && parse(bytes.toString())) || inText(bytes));
  if (typeof found === "string") return found;
  return hasNewerMarks(found) ? "它来自更新版本的 evalbook" : found;
}
