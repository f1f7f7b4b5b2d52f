/** A file's name as text. A zip, or a Linux disk, holds only its bytes. */
import { isUtf8 } from "node:buffer";

/** Some GBK names, such as 郑伟, are valid UTF-8 too: of signs that no name has, unless within a word like José. */
const CHINESE_PAIRS = /^(?:[ -~]|[\xc2-\xdf][\xa1-\xbf])+$/;
const ACCENTED = /[a-z][\xc3-\xc5]|[\xc3-\xc5].[a-z]/;

export function decodeName(bytes: Buffer): string {
  const raw = bytes.toString("latin1");
  const isGbk = !isUtf8(bytes) || (CHINESE_PAIRS.test(raw) && !ACCENTED.test(raw));
  return new TextDecoder(isGbk ? "gb18030" : "utf-8").decode(bytes);
}

/** A path to show in the table, with forward slashes. Nothing is ever written to it. */
export function joinNames(...names: string[]): string {
  const parts = names.flatMap((name) => name.split(/[/\\]/)).filter((part) => part !== "" && part !== ".");
  return parts
    .join("/")
    .replace(/\p{Cc}/gu, " ")
    .normalize();
}
