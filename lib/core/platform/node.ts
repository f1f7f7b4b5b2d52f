import { readFileSync } from "node:fs";
import { readdir, readFile, stat } from "node:fs/promises";
import path from "node:path";
import { getHeapStatistics } from "node:v8";
import { suggest } from "../options";
import { requireTf, startBackend } from "./node-tf";
import { FileFault, type OpenFile, type Platform } from "./types";

const DATA = path.join(__dirname, "..", "..", "..", "data");

async function explainMissing(file: string): Promise<FileFault> {
  const full = path.resolve(file);
  const neighbours = await readdir(path.dirname(full)).catch(() => []);
  const origin = path.isAbsolute(file) ? "" : ` A relative path starts from ${process.cwd()}.`;
  const withExtension = neighbours.find((name) => name.startsWith(`${path.basename(full)}.`));
  const hint = withExtension ? ` Did you mean "${withExtension}"?` : suggest(path.basename(full), neighbours);
  // "C:\data\new.csv" in a cell loses its backslashes before it gets here.
  const escapes = /^[a-z]:[^\\/]|[\t\n\r]/i.test(file) ? ' Write "/" for each "\\" in a path.' : "";
  const nearest = /"(.*)"/.exec(hint)?.[1];
  return new FileFault(
    `找不到这个文件。${nearest ? `是不是“${nearest}”？` : ""}${escapes && "路径里的 \\ 请写成 /。"}找的位置是 ${full}。`,
    `there is no such file.${hint}${escapes}${origin}`,
  );
}

async function openFile(file: string): Promise<OpenFile> {
  const explain = async ({ code }: NodeJS.ErrnoException): Promise<never> => {
    if (code === "ENOENT" || code === "ENOTDIR") throw await explainMissing(file);
    throw new FileFault(
      `文件打不开（${code}）。请在 Excel 里关掉它，并确认有权读取。`,
      `it cannot be read (${code}). Check its permissions, and close it in Excel.`,
    );
  };
  const info = await stat(file).catch(explain);
  if (!info.isFile()) {
    throw new FileFault(
      "这不是文件，可能是文件夹。请写出文件的路径。",
      `this is ${info.isDirectory() ? "a folder" : "not a file"}. Give the path of a file.`,
    );
  }
  return { size: info.size, read: () => readFile(file).catch(explain) };
}

function memoryShortage(): string | undefined {
  const { used_heap_size: used, heap_size_limit: limit } = getHeapStatistics();
  if (used < 0.8 * limit) return undefined;
  const megabytes = Math.round(limit / 2 ** 20);
  return `Node's ${megabytes} MB of memory are nearly used up; NODE_OPTIONS=--max-old-space-size=8192 gives it more.`;
}

export const platform: Platform = {
  pause: () => new Promise((resolve) => setImmediate(resolve)),
  repeat(milliseconds, action) {
    const timer = setInterval(action, milliseconds).unref();
    return () => clearInterval(timer);
  },
  courseData: (name) => readFileSync(path.join(DATA, name), "utf8"),
  openFile,
  memoryShortage,
  requireTf,
  startBackend,
};
