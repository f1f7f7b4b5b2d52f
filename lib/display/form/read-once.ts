import type { DataFrame } from "../../core/danfo";
import { getResources } from "../../core/host";
import type { ReadTableOptions } from "../../own-data/read/options";
import { readTable, sheetsOf } from "../../own-data";

/** By the content that a page was given, which cannot change. A file on disk can, and is read each time. */
const known = new WeakMap<object, Map<string, { how: string; result: unknown }>>();

async function once<T>(path: string, what: string, how: string, read: () => Promise<T>): Promise<T> {
  const content = getResources()?.files.get(path);
  if (!content) return read();
  const results = known.get(content) ?? new Map<string, { how: string; result: unknown }>();
  known.set(content, results);
  if (results.get(what)?.how !== how) results.set(what, { how, result: await read() });
  return results.get(what)!.result as T;
}

export function sheetsOnce(path: string): Promise<string[]> {
  return once(path, "sheets", "", () => sheetsOf(path));
}

/** A tool runs again at every click, and a large file takes seconds to read. */
export function readOnce(key: string, path: string, options: ReadTableOptions): Promise<DataFrame> {
  return once(path, `table ${key}`, JSON.stringify(options), () => readTable(path, options));
}
