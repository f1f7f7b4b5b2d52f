import { packages } from "../../core/platform/packages";
import { type Question, quote } from "../../core/question";
import { lineAt, type Source } from "./source";

/** The detector is given this much. On the largest file it would take a third of the time of reading. */
const DETECTED_BYTES = 2 ** 24;
const ASK =
  'Save it as UTF-8, or name its encoding, such as { encoding: "gb18030" }, "big5" or "windows-1252".';

const ENCODING: Question = {
  option: "encoding",
  text: "文件用的是哪种编码？",
  choices: [
    { label: "UTF-8", value: "utf-8" },
    { label: "简体中文（GBK）", value: "gb18030" },
    { label: "繁体中文（Big5）", value: "big5" },
    { label: "西文", value: "windows-1252" },
  ],
};

/** Python's and Windows' names for encodings, where TextDecoder has another. GB18030 includes GBK. */
const OTHER_NAMES: [RegExp, string][] = [
  [/^utf8(sig|bom)?$|^cp65001$/, "utf-8"],
  [/^(cp|ms|windows)?936$|^gb(k|2312|18030)$|^euccn$/, "gb18030"],
  [/^(cp|ms|windows)?950$|^big5$/, "big5"],
  [/^(cp|ms|windows)?932$|^shiftjis$/, "shift_jis"],
  [/^latin1$|^iso88591$|^windows1252$/, "windows-1252"],
  [/^utf16(le)?$/, "utf-16le"],
  [/^utf16be$/, "utf-16be"],
];

function standardName(encoding: string): string {
  const bare = encoding.toLowerCase().replace(/[-_ ]/g, "");
  return OTHER_NAMES.find(([pattern]) => pattern.test(bare))?.[1] ?? encoding.replaceAll("_", "-");
}

const tidy = (text: string): string => text.replace(/^\ufeff+/, "").replace(/\r\r\n|\r\n?/g, "\n");
const readLoosely = (bytes: Uint8Array, encoding: string): string =>
  tidy(new TextDecoder(encoding).decode(bytes));

/** Any bytes can pass for UTF-16, but they then give no line end, and none of JSON's quotes. */
const isGarbled = (text: string): boolean => !/[\n"]/.test(text);

/** The error that points at the first line which is not in `encoding`. */
function refusal(source: Source, bytes: Uint8Array, encoding = "utf-8"): Error {
  const text = readLoosely(bytes, encoding);
  return source.error({
    text: `这里按 ${encoding.toUpperCase()} 编码读不出来。请把文件另存为“CSV UTF-8”，或者指明编码。`,
    message: `the bytes here are not ${encoding} text. ${ASK}`,
    line: lineAt(text, text.indexOf("\ufffd")),
    question: ENCODING,
  });
}

/** The text of the file, with "\n" for every line end. No byte is replaced or skipped. */
export function decode(source: Source, bytes: Uint8Array): string {
  const given = source.options.encoding;
  const name = given ?? packages.detectCharset(bytes.subarray(0, DETECTED_BYTES))[0]?.charsetName;
  if (name === undefined) throw refusal(source, bytes);
  const encoding = standardName(name);
  let text: string;
  try {
    text = tidy(new TextDecoder(encoding, { fatal: true }).decode(bytes));
  } catch (error) {
    if (error instanceof RangeError) {
      throw source.error({
        text: `没有${quote(given)}这种编码。`,
        message: `there is no encoding "${given}". ${ASK}`,
        question: ENCODING,
      });
    }
    throw refusal(source, bytes, given || !isGarbled(readLoosely(bytes, encoding)) ? encoding : "utf-8");
  }
  if (given === undefined && encoding !== "utf-8") {
    if (isGarbled(text)) throw refusal(source, bytes);
    // Almost any bytes are valid GB18030, so only the user can tell that this is right.
    const at = Math.max(0, text.search(/\P{ASCII}/u) - 4);
    const example = quote(text.slice(at, at + 16));
    source.notice("encoding", {
      text: `文件按 ${encoding.toUpperCase()} 编码读取。`,
      example: `读到的文字如${example}。如果是乱码，请另选编码。`,
      question: ENCODING,
      message: `read it as ${encoding}, which gives ${example}. If that is garbled, pass { encoding: "big5" }, "windows-1252" or the like.`,
    });
  }
  return text;
}
