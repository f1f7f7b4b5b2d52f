import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { build } from "esbuild";
import { remove } from "../system/files.mjs";
import { packageRoot } from "../system/paths.mjs";
import { READING } from "./floor.mjs";
import { packagesIn, writeNotices } from "./notices.mjs";

const require = createRequire(import.meta.url);
// Not beside this file: the watcher and the kernel run its copy in dist/.
export const sources = path.join(packageRoot, "lib/workbench");

export const COMMON = /** @type {const} */ ({
  minify: true,
  target: READING,
  logLevel: "error",
  metafile: true,
});

/**
 * Bundles the handouts' script, and the JupyterLab extension with the plotly that `bundlePlotly` made.
 * @param {string} outDir
 */
export async function bundleBrowserCode(outDir) {
  const handout = await build({
    ...COMMON,
    bundle: true,
    entryPoints: [path.join(sources, "handout/page/main.ts")],
    outfile: path.join(outDir, "handout.js"),
  });

  const extensionDir = path.join(outDir, "labextension");
  remove(extensionDir);
  mkdirSync(path.join(extensionDir, "static"), { recursive: true });

  // JupyterLab lets browsers cache these files for good, so their names change with their contents.
  const plotlyFile = `plotly-${require("plotly.js-dist/package.json").version}.min.js`;
  copyFileSync(path.join(outDir, "plotly.min.js"), path.join(extensionDir, "static", plotlyFile));
  const styles = await build({
    logLevel: "error",
    bundle: true,
    write: false,
    entryPoints: [path.join(sources, "lab/page/lab.css")],
  });
  const { metafile } = await build({
    ...COMMON,
    bundle: true,
    entryPoints: [path.join(sources, "lab/page/entry.ts")],
    entryNames: "remoteEntry.[hash]",
    outdir: path.join(extensionDir, "static"),
    define: { STYLES: JSON.stringify(styles.outputFiles[0].text), PLOTLY_FILE: JSON.stringify(plotlyFile) },
  });

  const [entry] = Object.keys(metafile.outputs);
  const manifest = {
    name: "evalbook",
    version: require("../../../package.json").version,
    description: "Draws evalbook's charts, tables and progress bar",
    jupyterlab: {
      extension: true,
      _build: {
        load: `static/${path.basename(entry)}`,
        extension: "./extension",
      },
    },
  };
  writeFileSync(path.join(extensionDir, "package.json"), JSON.stringify(manifest, null, 2));

  const plotly = path.dirname(require.resolve("plotly.js-dist"));
  writeNotices(path.join(extensionDir, "LICENSES.txt"), [plotly, ...packagesIn(metafile)]);
  writeNotices(path.join(outDir, "LICENSES.txt"), [plotly, ...packagesIn(handout.metafile)]);
}
