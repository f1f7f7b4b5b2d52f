/** A course's library as a handout carries it: the same build that the kernel runs, edits included. */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { ASCII, toAscii } from "../../../build/ascii.mjs";
import { WASM_FILE } from "../../../build/browser-library.mjs";
import { build } from "../../../build/build.mjs";
import { noticesOf, packagesIn } from "../../../build/notices.mjs";
import { fingerprint } from "../../../build/stamps.mjs";
import { packageRoot } from "../../../system/paths.mjs";
import { pack, readBundle } from "../assets";
import type { Warn } from "../../../lesson/lesson";
import { readable } from "../notices";
import { isOwnTable, leftOut } from "../own-tables";
import { bundleLoaders, ownFilesIn } from "./bundle";
import type { Manifest, Parts } from "../../manifest";
import { addPart } from "./page";
import { publicNames } from "./public-names";

/** The names under which a cell or module gets the library's own tfjs. */
export const TFJS_NAMES = ["@tensorflow/tfjs", "@tensorflow/tfjs-core"];

export interface PackedLibrary extends Pick<Manifest, "library" | "names"> {
  parts: Parts;
  /** The user's tables that an edited library reads. They are among the parts only with `withData`. */
  ownTables: string[];
}

/** The data sets that the library's loaders read. Whatever else an instructor keeps in data/ stays there. */
function courseData(course: string): string[] {
  const folder = path.join(course, "data");
  const loaders = readFileSync(path.join(course, "dist/datasets/loaders.js"), "utf8");
  const isLoaded = (name: string) => name.endsWith(".json") && loaders.includes(`"${path.parse(name).name}"`);
  return (existsSync(folder) ? readdirSync(folder) : [])
    .filter(isLoaded)
    .map((name) => path.join(folder, name));
}

async function packLibrary(course: string, withData: boolean): Promise<PackedLibrary> {
  const dist = path.join(course, "dist");
  const tfjs = 'require("./core/platform/index.js").platform.requireTf()';
  const { code, metafile } = await bundleLoaders(
    [["evalbook", 'require("./index.js")'], ...TFJS_NAMES.map((name): [string, string] => [name, tfjs])],
    dist,
    ASCII,
  );
  const imported = ownFilesIn(metafile).filter(isOwnTable);
  if (!withData && imported.length > 0) throw new Error(leftOut(imported.map((file) => path.basename(file))));
  const dataSets = courseData(course);
  const ownTables = [...imported, ...dataSets.filter(isOwnTable)];
  const data = dataSets
    .filter((file) => withData || !ownTables.includes(file))
    .map((file) => [path.basename(file), readFileSync(file, "utf8")]);
  const parts: Parts = new Map();
  const add = (content: string | Uint8Array) => addPart(parts, pack(content));
  const library = {
    code: add(toAscii(code)),
    wasm: add(readFileSync(WASM_FILE)),
    data: add(JSON.stringify(Object.fromEntries(data))),
  };
  const notices = [noticesOf(packagesIn(metafile)), readBundle("danfo/LICENSES.txt")];
  addPart(parts, readable(notices.join("\n\n")));
  return {
    library,
    names: add(JSON.stringify(publicNames(path.join(dist, "index.d.ts")))),
    parts,
    ownTables,
  };
}

const packed = new Map<string, Promise<PackedLibrary>>();

/** Throws if the library cannot be bundled for a browser. */
export async function libraryOf(course: string, withData: boolean, warn: Warn): Promise<PackedLibrary> {
  // The command has built our own course.
  if (course !== packageRoot && (await build(course, { quiet: true })).errors) {
    warn(`${path.join(course, "lib")} does not compile, so the handouts have its last good build.`);
  }
  const state = `${course} ${withData} ${fingerprint(course, ["dist/.build", "data"])}`;
  if (!packed.has(state)) packed.set(state, packLibrary(course, withData));
  return packed.get(state)!;
}
