import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { build } from "esbuild";
import { ASCII, toAscii } from "./ascii.mjs";
import { COMMON, sources } from "./browser.mjs";
import { RUNNING } from "./floor.mjs";
import { packagesIn, writeNotices } from "./notices.mjs";

/**
 * Bundles what every live handout has: the page's script, and what that unpacks on first use; and the
 * page for marking. The library is not here, since an instructor may have edited it: the export bundles it.
 * @param {string} outDir
 */
export async function bundleLiveCode(outDir) {
  /** @param {string} name @param {string} entry @param {import("esbuild").BuildOptions} [more] */
  const bundle = async (name, entry, more) => {
    const outfile = path.join(outDir, `${name}.js`);
    const entryPoints = [path.join(sources, entry)];
    const { metafile } = await build({
      ...COMMON,
      bundle: true,
      entryPoints,
      outfile,
      ...more,
      metafile: true,
    });
    return packagesIn(metafile);
  };
  const packages = await Promise.all([
    bundle("page", "homework/page/main.ts"),
    bundle("loader", "handout/page/site/loader.ts"),
    bundle("by-hand", "homework/hand/page/main.ts"),
    bundle("tools", "handout/page/tools/main.ts", { ...ASCII, target: RUNNING, globalName: "tools" }),
    bundle("worker", "handout/worker/main.ts", { target: RUNNING }),
    bundle("marking-page", "homework/grade/worker/page.ts", { target: RUNNING, globalName: "marking" }),
  ]);
  const tools = path.join(outDir, "tools.js");
  writeFileSync(tools, toAscii(readFileSync(tools, "utf8")));
  writeNotices(path.join(outDir, "LICENSES.txt"), packages.flat());
}
