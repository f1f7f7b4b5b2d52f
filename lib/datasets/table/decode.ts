import { signatureOf } from "./open-file";
import { lineAt, type Source } from "./source";

const SAMPLE_BYTES = 2 ** 20;
const ASK =
  'Save it as UTF-8, or name its encoding, such as { encoding: "gb18030" }, "big5" or "windows-1252".';

/** UTF-16 by its byte-order mark, or by the zero byte in each line end and delimiter. */
function utf16Order(bytes: Uint8Array): string | undefined {
  const mark = signatureOf(bytes, 2);
  if (mark === "fffe") return "utf-16le";
  if (mark === "feff") return "utf-16be";
  if (bytes.subarray(0, 4096).filter((byte) => byte === 0).length < 3) return undefined;
  const isTable = (text: string): boolean => /[\n\r]/.test(text) && /[,;\t{]/.test(text);
  return ["utf-16le", "utf-16be"].find((order) =>
    isTable(new TextDecoder(order).decode(bytes.subarray(0, 4096))),
  );
}

/**
 * Almost any bytes decode as GB18030, so decoding proves nothing. In real Chinese text most characters lie
 * in the GB2312 block; Big5, Shift JIS and Western accents mostly fall outside it.
 */
function looksLikeGbk(sample: Uint8Array): boolean {
  let common = 0;
  let pairs = 0;
  for (let i = 0; i + 1 < sample.length; i++) {
    if (sample[i] < 0x80) continue;
    const [lead, trail] = [sample[i], sample[++i]];
    if (trail >= 0x30 && trail <= 0x39) continue; // Half of a four-byte character.
    pairs++;
    if (lead >= 0xa1 && lead <= 0xf7 && trail >= 0xa1) common++;
  }
  return common > 0 && common >= 0.75 * pairs;
}

function guessEncoding(bytes: Uint8Array): string {
  const utf16 = utf16Order(bytes);
  if (utf16) return utf16;
  if (signatureOf(bytes, 3) === "efbbbf") return "utf-8";
  const first = bytes.findIndex((byte) => byte >= 0x80);
  const sample = bytes.subarray(first, first + SAMPLE_BYTES);
  const asUtf8 = new TextDecoder().decode(sample);
  const wide = asUtf8.replace(/\p{ASCII}/gu, "");
  const mostlyUtf8 = wide.replaceAll("\ufffd", "").length > 0.8 * wide.length;
  return !mostlyUtf8 && looksLikeGbk(sample) ? "gb18030" : "utf-8";
}

/** The text of the file, with "\n" for every line end. No byte is replaced or skipped. */
export function decode(source: Source, bytes: Uint8Array): string {
  const encoding = source.options.encoding ?? guessEncoding(bytes);
  let decoder;
  try {
    decoder = new TextDecoder(encoding, { fatal: true });
  } catch {
    throw source.error(`there is no encoding "${encoding}". ${ASK}`);
  }
  const tidy = (text: string): string => text.replace(/^\ufeff+/, "").replace(/\r\r\n|\r\n?/g, "\n");
  try {
    return tidy(decoder.decode(bytes));
  } catch {
    const text = tidy(new TextDecoder(encoding).decode(bytes));
    throw source.error(
      `the bytes here are not ${encoding} text. ${ASK}`,
      lineAt(text, text.indexOf("\ufffd")),
    );
  }
}
