import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { transform } from "esbuild";
import { BASIC_TRACES, MAP_TRACE } from "../charts/trace-types.mjs";
import { ASCII, toAscii } from "./ascii.mjs";
import { READING } from "./floor.mjs";

const require = createRequire(import.meta.url);

/** Inside its wrapper, plotly.js-dist is a row of modules, a call of the last, and its packages' licences. */
const INSIDE =
  /^var Plotly = \(\(\) => \{([^]*)return require_index\(\);\s*\}\)\(\);([^]*)^window\.Plotly =/m;
/** The last module registers the kinds of trace, each by a call such as `require_bar2(),`. */
const TRACES = /(?<=Plotly\.register\(\[\s*\/\/ traces)[^/]+/;

/**
 * Plotly's source with some kinds of trace, in a form from which esbuild drops what only the others need.
 * @param {string} source
 * @param {(type: string) => boolean} isKept
 */
function withTraces(source, isKept) {
  const [, modules = "", licences] = INSIDE.exec(source) ?? [];
  if (!TRACES.test(modules)) throw new Error("plotly.js-dist is not laid out as build/plotly.mjs expects.");
  const chosen = modules
    .replace(/= (?=__(commonJS|esm)\()/g, "= /* @__PURE__ */ ")
    .replace(TRACES, (calls) =>
      calls.replace(/require_(\w+)\d\(\),/g, (call, type) => (isKept(type) ? call : "")),
    );
  return `"use strict";${chosen}window.Plotly = require_index();${licences}`;
}

/**
 * Minifies plotly.js-dist: whole for JupyterLab, and in two smaller forms for handouts. Gives the files' names.
 * @param {string} outDir
 */
export async function bundlePlotly(outDir) {
  const file = require.resolve("plotly.js-dist");
  const source = readFileSync(file, "utf8");
  const banner = `/*! plotly.js\n${readFileSync(path.join(file, "../LICENSE"), "utf8")}*/`;
  const forms = {
    "plotly.min.js": source,
    "plotly-basic.js": withTraces(source, (type) => BASIC_TRACES.includes(type)),
    "plotly-offline.js": withTraces(source, (type) => !MAP_TRACE.test(type)),
  };
  for (const [name, form] of Object.entries(forms)) {
    const format = form === source ? undefined : "iife";
    const { code } = await transform(form, { ...ASCII, minify: true, target: READING, format, banner });
    writeFileSync(path.join(outDir, name), toAscii(code));
  }
  return Object.keys(forms);
}
