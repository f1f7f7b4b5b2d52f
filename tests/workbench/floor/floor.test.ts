import { readFileSync } from "node:fs";
import path from "node:path";
import vm from "node:vm";
import { gunzipSync } from "node:zlib";
import { parse } from "acorn";
import { buildSync } from "esbuild";
import { describe, expect, test } from "vitest";
import loadWabt from "wabt";
import { FLOOR } from "../../../lib/workbench/build/floor.mjs";
import { mathsStylesWith, readBundle } from "../../../lib/workbench/handout/export/assets";
import { CAN_RUN_SCRIPT, GATE } from "../../../lib/workbench/handout/export/gate";
import { libraryOf } from "../../../lib/workbench/handout/export/live/library";
import { stripTypes } from "../../../lib/workbench/handout/worker/compile";
import { readLesson } from "../../../lib/workbench/lesson/files";
import { listNotebooks } from "../../../lib/workbench/system/course";
import { listFiles } from "../../../lib/workbench/system/files.mjs";
import { packageRoot, vendorDir } from "../../../lib/workbench/system/paths.mjs";
import { BUILT_INS, data, featureAt, HOLDERS, isNew, labelOf, REMOVE_NEW, since } from "./compat";
import { NOT_SUPPLIED, reviewedIn } from "./reviewed";
import { newInScript, newInStyles, newInWasm } from "./scan";

/** The language's built-ins that are newer than the floor, and those of them that a worker has there. */
const NEW = BUILT_INS.filter(({ feature }) => isNew(feature))
  .map(labelOf)
  .filter((label) => Object.hasOwn(data.javascript.builtins, label.split(".")[0]));
const SUPPLIED = (() => {
  const entryPoints = ["lib/workbench/handout/worker/polyfills.ts"];
  const [polyfills] = buildSync({ entryPoints, bundle: true, write: false }).outputFiles;
  const has = `(label) => ${HOLDERS}(label).some((holder) => label.split(".").pop() in holder)`;
  return NEW.filter(vm.runInNewContext(`${REMOVE_NEW}\n${polyfills.text};\n${has}`));
})();
const IN_WORKER = [...SUPPLIED, ...SUPPLIED.map((label) => label.replace(/^\w+/, "")), "Iterator"];

const without = (found: string[], ...allowed: string[][]) =>
  found.filter((one) => !allowed.flat().includes(one));

describe("nothing newer than the floor is in", () => {
  const bundles = listFiles(vendorDir).filter((file) =>
    /^(?!danfo|labextension|tfjs-node).*\.(js|css)$/.test(file),
  );
  /** These also run below the floor, where they draw the charts. */
  const FOR_READING = ["handout.js", "live/page.js", "plotly-basic.js", "plotly-offline.js"];

  test.each([...new Set([...FOR_READING, ...bundles])])("%s", async (file) => {
    const code = readBundle(file);
    const year = FOR_READING.includes(file) ? 2019 : 2022;
    const found = file.endsWith(".css") ? newInStyles(code) : await newInScript(code, year);
    expect(without(found, reviewedIn(file), file === "live/worker.js" ? IN_WORKER : [])).toEqual([]);
  });

  test("KaTeX's styles", () => expect(newInStyles(mathsStylesWith(() => false))).toEqual([]));

  test("the library as it is exported, with tfjs, danfo and the wasm", async () => {
    const { library, parts } = await libraryOf(packageRoot, false, () => {});
    const [code, wasm] = [library.code, library.wasm].map((part) =>
      gunzipSync(Buffer.from(parts.get(part)!, "base64")),
    );
    expect(without(await newInScript(String(code), 2022), reviewedIn("library"), IN_WORKER)).toEqual([]);
    expect(await newInWasm(wasm)).toEqual([]);
  });

  // A cell's members are mostly the library's. Running the lessons at the floor tries the others.
  test("the syntax and globals of the notebooks' cells", async () => {
    for (const file of listNotebooks(packageRoot)) {
      for (const { source } of readLesson(file).cells.filter(({ type }) => type === "code")) {
        const found = without(await newInScript(stripTypes(source), 2022), IN_WORKER);
        expect(
          found.filter((one) => !one.startsWith(".")),
          path.basename(file),
        ).toEqual([]);
      }
    }
  });
});

describe("the scan finds", () => {
  test.each([
    ["signal?.throwIfAborted()", ".throwIfAborted"],
    ["AbortSignal.timeout(1)", "AbortSignal.timeout"],
    ["new window.Highlight()", "Highlight"],
    ["Object.assign(element, { inert: true })", ".inert"],
    ['element.toggleAttribute("inert")', ".inert"],
    ['new RegExp("[a--b]", "v")', "RegExp unicode_sets"],
    ["RegExp(`(?i:${word})`)", "RegExp modifier"],
    ["/[a--b]/v", expect.stringMatching(/^syntax/)],
    ["{ using file = open() }", expect.stringMatching(/^syntax/)],
  ])("%s", async (code, finding) => expect(await newInScript(code, 2022)).toContainEqual(finding));

  test("a call that is planted in a package", async () => {
    const contents = readFileSync("node_modules/fflate/esm/browser.js", "utf8").replace(
      ".sort(",
      ".toSorted(",
    );
    const { outputFiles } = buildSync({ stdin: { contents }, format: "iife", minify: true, write: false });
    expect(without(await newInScript(outputFiles[0].text, 2022), reviewedIn("live/tools.js"))).toEqual([
      ".toSorted",
    ]);
  });

  test("a tail call in a script's wasm", async () => {
    const module = (await loadWabt()).parseWat("a.wat", "(module (func return_call 0))", { tail_call: true });
    const base64 = Buffer.from(module.toBinary({}).buffer).toString("base64");
    expect(await newInScript(`atob("${base64}")`, 2022)).toEqual([expect.stringMatching(/^wasm/)]);
  });

  test.each([
    "a:has(b){color:red}",
    "a{& b{color:red}}",
    "a{height:100dvh}",
    "a{--ink:color-mix(in srgb,red,blue)}",
    "a{translate:1px}",
    "a{grid-template-rows:subgrid}",
    "@container (min-width:1px){a{color:red}}",
    "@media (width>1px){a{color:red}}",
  ])("%s", (styles) => expect(newInStyles(styles)).not.toEqual([]));
});

test("a worker at the floor has the marker's built-ins, but for those left out on purpose", () => {
  const isLeftOut = (label: string) => NOT_SUPPLIED.some(([labels]) => labels.test(label));
  expect(without(NEW, SUPPLIED).filter((label) => !isLeftOut(label))).toEqual([]);
  expect(SUPPLIED).toEqual(expect.arrayContaining(["Object.groupBy", "Set.union", "Iterator.toArray"]));
});

describe("the gate", () => {
  test("is ES3", () => expect(() => parse(CAN_RUN_SCRIPT, { ecmaVersion: 3 })).not.toThrow());

  test.each(Object.entries(FLOOR))("first opens in %s %s", (browser, version) => {
    const versions = Object.keys(GATE).map((key) => since(featureAt(key)!, browser));
    expect(Math.max(...versions)).toBe(Number(version));
  });
});
