/** Goes through every file of a folder or a zip, and of the zips in it. Reasons are for the instructor, in Chinese. */
import { lstatSync, readdirSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { decodeName, joinNames } from "./file-names";
import { DAMAGED, isZip, type Item, LINK, listZip } from "./zip";

const FILE_MB = 50;

/** By depth. A zip gets a quarter of what the one around it gets, so one student cannot use up the class's. */
const ZIP_LIMITS = [
  { megabytes: 1024, entries: 12_800 },
  { megabytes: 256, entries: 3200 },
  { megabytes: 64, entries: 800 },
  { megabytes: 16, entries: 200 },
];

/** Makes something of a file's content, or of the reason why it has none. */
type Take<T> = (file: string, content: Buffer | string) => T;

/** What a zip has used, with the zips in it. */
type Used = (typeof ZIP_LIMITS)[number];

class PastLimit extends Error {
  constructor(
    readonly depth: number,
    message: string,
  ) {
    super(message);
  }
}

/** Charges the innermost zip first: what it refuses costs the others nothing. */
function charge(zips: Used[], what: keyof Used, amount: number): void {
  for (const [depth, used] of [...zips.entries()].reverse()) {
    const limit = ZIP_LIMITS[depth][what];
    if ((used[what] += amount) <= limit) continue;
    const excess = what === "entries" ? `里的文件超过 ${limit} 个` : `解压后超过 ${limit} MB`;
    throw new PastLimit(depth, `压缩包${excess}，请先解压，只留下作业`);
  }
}

const limitOf = ({ name }: Item, depth: number): number =>
  (/\.zip$/i.test(name) && ZIP_LIMITS[depth]?.megabytes) || FILE_MB;

const isTooLarge = (item: Item, depth: number): boolean => item.size > limitOf(item, depth) * 1e6;

async function contentOf(item: Item, depth: number): Promise<Buffer | string> {
  return isTooLarge(item, depth) ? `文件超过 ${limitOf(item, depth)} MB` : item.read();
}

/** What was made of a zip's files, or why it was not opened. */
async function inZip<T>(zip: string, bytes: Buffer, around: Used[], take: Take<T>): Promise<T[] | string> {
  if (around.length === ZIP_LIMITS.length) return `压缩包套了不止 ${ZIP_LIMITS.length} 层，请先解压`;
  const zips = [...around, { megabytes: 0, entries: 0 }];
  try {
    const items = await listZip(bytes, (count) => charge(zips, "entries", count)).catch((error) => {
      if (error instanceof PastLimit) throw error;
    });
    if (!items) return DAMAGED;
    if (items.length === 0) return "压缩包是空的";
    if (items.some(({ name }) => name === "[Content_Types].xml" || name === "mimetype"))
      return "这是 Word、Excel 一类的文档，不是笔记本";
    const wanted = items.filter((item) => !isTooLarge(item, zips.length));
    charge(zips, "megabytes", wanted.reduce((sum, { size }) => sum + size, 0) / 1e6);
    return await inItems(zip, items, zips, take);
  } catch (error) {
    if (error instanceof PastLimit && error.depth === around.length) return error.message;
    throw error;
  }
}

async function inItems<T>(parent: string, items: Item[], zips: Used[], take: Take<T>): Promise<T[]> {
  const made: T[] = [];
  const taken = new Set<string>();
  for (const item of items) {
    // A zip may hold two files of one name.
    const wanted = joinNames(parent, item.name) || "（无名）";
    let file = wanted;
    for (let n = 2; taken.has(file); n++) file = `${wanted}（${n}）`;
    taken.add(file);

    const content = await contentOf(item, zips.length);
    const inside =
      typeof content !== "string" && isZip(content) ? await inZip(file, content, zips, take) : content;
    made.push(...(Array.isArray(inside) ? inside : [take(file, inside)]));
  }
  return made;
}

const whyClosed = (error: unknown): string => `打不开（${(error as NodeJS.ErrnoException).code}）`;

/** The files at a place on disk. Paths are bytes, since a name in GBK is no valid string. */
function itemsAt(place: Buffer, name: string, stat = lstatSync as typeof statSync): Item[] {
  const refused = (why: string): Item[] => [{ name, size: 0, read: async () => why }];
  try {
    const found = stat(place);
    if (found.isDirectory()) {
      return readdirSync(place, "buffer").flatMap((child) =>
        itemsAt(Buffer.concat([place, Buffer.from(path.sep), child]), joinNames(name, decodeName(child))),
      );
    }
    if (!found.isFile()) return refused(found.isSymbolicLink() ? LINK : "不是普通文件");
    const read = async () => readFileSync(place);
    return [{ name, size: found.size, read: () => read().catch(whyClosed) }];
  } catch (error) {
    return refused(whyClosed(error));
  }
}

/** Passes each file to `take`, one at a time, so that a class is never unpacked all at once. */
export async function readArrivals<T>(place: string, take: Take<T>): Promise<T[]> {
  if (statSync(place).isDirectory()) return inItems("", itemsAt(Buffer.from(place), "", statSync), [], take);
  const content = await contentOf(itemsAt(Buffer.from(place), place, statSync)[0], 0);
  if (typeof content === "string") throw new Error(`${place}：${content}。请先解压，再批改解压出的文件夹。`);
  if (!isZip(content))
    throw new Error(`${place} 不是 zip 压缩包。请指定存放作业的文件夹；RAR、7z 压缩包请先解压。`);
  const made = await inZip("", content, [], take);
  if (typeof made === "string") throw new Error(`${place}：${made}。`);
  return made;
}
