/** A student's work as a text to paste into a chat, for a browser that cannot save a file. */
import { gunzipSync, gzipSync, strFromU8, strToU8 } from "fflate";
import { unescaped } from "./course-mark";
import { parseNotebook } from "./json";
import { IDENTITY, marksOf, parseIdentity, textIn } from "./marks";
import type { Cell, Notebook } from "./notebook";

const TEXT_VERSION = 1;
const LONGEST_TEXT = 1e6;
const LARGEST_NOTEBOOK = 5e6;

/** Its message is for a student or an instructor. */
export class UnreadableText extends Error {}

const fence = (word: "BEGIN" | "END") => `EVALBOOK-${TEXT_VERSION}-${word}`;

/** Base64 in letters and digits alone, since a chat app makes an emoticon of "/wx". */
function toLetters(bytes: Uint8Array): string {
  return btoa(strFromU8(bytes, true))
    .replace(/=/g, "")
    .replace(/[Z+/]/g, (sign) => `Z${"Z+/".indexOf(sign)}`);
}

function fromLetters(letters: string): Uint8Array {
  return strToU8(atob(letters.replace(/Z([012])/g, (_, digit) => "Z+/"[digit])), true);
}

/** A gzip ends with a checksum and a length, which fflate writes and does not check. */
function gunzipChecked(packed: Uint8Array): Uint8Array {
  const bytes = gunzipSync(packed, { out: new Uint8Array(LARGEST_NOTEBOOK) });
  const ending = (gzip: Uint8Array) => gzip.slice(-8).join();
  if (ending(gzipSync(bytes, { level: 0 })) !== ending(packed)) throw new Error("The checksum is wrong.");
  return bytes;
}

/** What the student wrote. An untouched answer, and the cell that an added one follows, stay as empty cells. */
function workIn(cells: Cell[]): Cell[] {
  const code = cells.filter(({ cell_type }) => cell_type === "code");
  return cells.flatMap((cell) => {
    const { cell_type, id, source, metadata } = cell;
    const { answer, base, isCheck, text } = marksOf(metadata);
    const copy = (source: string, evalbook: unknown) => [
      { cell_type, id, source, metadata: { evalbook } } as Cell,
    ];
    if (cell_type !== "code")
      return text || id?.startsWith("earlier-") ? copy(source, metadata.evalbook) : [];
    if (source !== base) return copy(source, metadata.evalbook);
    const next = code[code.indexOf(cell) + 1];
    const holdsPlace = (answer && !isCheck) || (next && marksOf(next.metadata).base === undefined);
    return holdsPlace ? copy("", { ...Object(metadata.evalbook), base: "" }) : [];
  });
}

/** The text for a notebook that a page has made, in which each of the lesson's code cells has its `base`. */
export function textOfNotebook(notebook: Notebook): string {
  const opening = notebook.cells.find(({ cell_type }) => cell_type === "markdown");
  const title = /^# +(.*)/m.exec(opening?.source ?? "")?.[1] ?? "";
  const heading: Cell = {
    cell_type: "markdown",
    id: opening?.id,
    source: title && `# ${title}`,
    metadata: {},
  };
  const cells = [heading, ...workIn(notebook.cells)];
  const json = JSON.stringify({ cells, nbformat: 4, nbformat_minor: 5 });
  const { name, number } = parseIdentity(textIn(notebook, IDENTITY));
  return [
    ["【作业】", number, name, unescaped(title)].filter(Boolean).join(" "),
    fence("BEGIN"),
    toLetters(gzipSync(strToU8(json), { level: 9, mtime: 0 })),
    fence("END"),
  ].join("\n");
}

/** The notebook in a text, if there is one. Whatever stands around it, and all but letters and digits, is ignored. */
export function notebookInText(text: string): Notebook | undefined {
  const letters = text.normalize("NFKC").replace(/[^A-Za-z0-9]+/g, "");
  const fences = Array.from(letters.matchAll(/EVALBOOK(\d{1,3})(BEGIN|END)/g));
  if (fences.length === 0) return undefined;
  if (fences.some(([, version]) => Number(version) > TEXT_VERSION)) {
    throw new UnreadableText("这段作业文字来自更新版本的 evalbook");
  }
  if (fences.length % 2 || fences.some(([, , word], i) => word !== (i % 2 ? "END" : "BEGIN"))) {
    throw new UnreadableText("作业文字不完整，缺了开头或结尾，需要重新整段复制");
  }
  const bodies = new Set(
    fences.flatMap((begin, i) =>
      i % 2 ? [] : letters.slice(begin.index + begin[0].length, fences[i + 1].index),
    ),
  );
  if (bodies.size > 1) throw new UnreadableText(`里面有 ${bodies.size} 份不同的作业文字，需要一份一份分开`);
  const [body] = Array.from(bodies);
  if (body.length > LONGEST_TEXT) throw new UnreadableText(`作业文字超过了 ${LONGEST_TEXT} 个字符`);
  try {
    const notebook = parseNotebook(strFromU8(gunzipChecked(fromLetters(body))), "The text");
    if (notebook.cells.every(({ source }) => typeof source === "string")) return notebook;
  } catch {
    // One message serves every kind of damage.
  }
  throw new UnreadableText("作业文字中间有缺漏或被改动过，需要重新整段复制");
}
