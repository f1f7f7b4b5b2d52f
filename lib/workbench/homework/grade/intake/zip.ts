/** Reads a zip in memory. */
import { buffer } from "node:stream/consumers";
import { crc32 } from "node:zlib";
import { type Entry, fromBufferPromise, getFileNameLowLevel, type ZipFile } from "yauzl";
import { decodeName } from "./file-names";

/** A file in a folder or a zip. */
export interface Item {
  name: string;
  /** Reading it gives no more bytes than this. */
  size: number;
  /** Its content, or why that cannot be had. */
  read(): Promise<Buffer | string>;
}

export const LINK = "这是一个链接，不是文件本身";
export const DAMAGED = "压缩包损坏或不完整，请重新下载或重新打包";

const UTF8_FLAG = 0x800;
const UNICODE_NAME_FIELD = 0x7075;

export function isZip(bytes: Buffer): boolean {
  return ["504b0304", "504b0506", "504b0708"].includes(bytes.toString("hex", 0, 4));
}

function nameOf({ generalPurposeBitFlag: flags, fileNameRaw, extraFields }: Entry): string {
  const isUnicode = flags & UTF8_FLAG || extraFields.some(({ id }) => id === UNICODE_NAME_FIELD);
  return isUnicode ? getFileNameLowLevel(flags, fileNameRaw, extraFields, false) : decodeName(fileNameRaw);
}

async function unpack(zip: ZipFile, entry: Entry): Promise<Buffer | string> {
  if (entry.externalFileAttributes >>> 28 === 0xa) return LINK;
  if (entry.isEncrypted()) return "压缩包有密码，请先解压";
  if (!entry.canDecodeFileData()) return "压缩包用了少见的压缩方法，请先解压";
  try {
    // The stream fails as soon as it passes the size that the zip states.
    const bytes = await buffer(await zip.openReadStreamPromise(entry));
    return crc32(bytes) === entry.crc32 ? bytes : DAMAGED;
  } catch {
    return DAMAGED;
  }
}

/** Lists a zip's files, and unpacks none yet. `admit` hears how many entries there are, before any is read. */
export async function listZip(bytes: Buffer, admit: (count: number) => void): Promise<Item[]> {
  const zip = await fromBufferPromise(bytes, { decodeStrings: false });
  admit(zip.entryCount);
  const items: Item[] = [];
  for await (const entry of zip.eachEntry()) {
    const [name, size] = [nameOf(entry), Math.max(entry.uncompressedSize, entry.compressedSize)];
    if (!/[/\\]$/.test(name)) items.push({ name, size, read: () => unpack(zip, entry) });
  }
  return items;
}
