import { builtinModules } from "node:module";
import path from "node:path";
import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import tseslint from "typescript-eslint";

const ONE_WAY = "Imports point one way: docs/architecture.md has the order.";

/** A folder may import those of the rows above its own. */
const LIBRARY = [
  ["core"],
  ["splitters", "features", "models", "datasets", "metrics"],
  ["evaluation"],
  ["inference"],
  ["own-data"],
  ["display"],
];
const WORKBENCH = [
  ["system", "cell", "charts"],
  ["build", "lesson"],
  ["kernel"],
  ["setup", "handout"],
  ["homework"],
  ["lab", "course"],
  ["cli"],
].map((row) => row.map((name) => `workbench/${name}`));

/** All that the workbench knows of the library. */
const SHARED = ["core/host", "core/html", "core/form"];

const isUnder = (place, folder) => `${place}/`.startsWith(`${folder}/`);

function mayImport(from, to) {
  const rows = isUnder(from, "workbench") ? [SHARED, ...WORKBENCH] : LIBRARY;
  const own = rows.flat().find((folder) => isUnder(from, folder));
  const above = rows
    .slice(
      0,
      rows.findIndex((row) => row.includes(own)),
    )
    .flat();
  return own !== undefined && [own, ...above, "../dist/vendor"].some((folder) => isUnder(to, folder));
}

const placeOf = (file) =>
  path.relative(path.join(import.meta.dirname, "lib"), file).replaceAll(path.sep, "/");

/** It goes by where an import leads, so that a folder's depth and its subfolders' names do not matter. */
const oneWay = {
  create: (context) => ({
    "[source.value=/^\\./]"({ source }) {
      const [from, to] = [context.filename, path.resolve(context.filename, "..", source.value)].map(placeOf);
      if (!mayImport(from, to)) context.report({ node: source, message: ONE_WAY });
    },
  }),
};

const importsPointOneWay = {
  files: ["lib/*/**"],
  plugins: { evalbook: { rules: { "one-way": oneWay } } },
  rules: { "evalbook/one-way": "error" },
};

const nodeGlobals = Object.keys(globals.node).filter((name) => !(name in globals["shared-node-browser"]));
const nodeModule = `/^(node:.*|${builtinModules.filter((name) => !name.includes("/")).join("|")})(\\x2f.*)?$/`;

const withoutNode = (message) => ({
  "no-restricted-globals": ["error", ...nodeGlobals.map((name) => ({ name, message }))],
  "no-restricted-properties": [
    "error",
    ...nodeGlobals.map((property) => ({ object: "globalThis", property, message })),
  ],
  "no-restricted-syntax": [
    "error",
    { selector: `[source.value=${nodeModule}]`, message },
    { selector: "TSExternalModuleReference", message },
    {
      selector: "[source.value=/platform.(node|browser)$/]",
      message: "Import core/platform/index, which is the right one of the two.",
    },
  ],
});

const onlyPlatformKnowsNode = {
  files: ["lib/**"],
  ignores: ["lib/core/platform/**", "lib/workbench/**"],
  rules: withoutNode("Only lib/core/platform knows Node: the library also runs in a browser."),
};

const pagesKnowNoNode = {
  files: ["lib/workbench/{charts,handout/render,**/page,**/worker}/**"],
  rules: withoutNode("This folder's code runs in a browser, which has no Node."),
};

const nothingThatFailsOnChinesePaths = {
  files: ["lib/workbench/**"],
  rules: {
    "no-restricted-syntax": [
      "error",
      {
        selector: "Identifier[name=/^(rm|cp)Sync$/]",
        message: "Some Nodes fail at this on Windows. Use remove or copyFolder from setup/files.mjs.",
      },
    ],
  },
};

export default defineConfig(
  { ignores: ["dist/", ".evalbook/", "handouts/"] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    // markdown`…` is a call.
    rules: { "@typescript-eslint/no-unused-expressions": ["error", { allowTaggedTemplates: true }] },
  },
  {
    files: ["lib/**/*.ts"],
    rules: {
      "@typescript-eslint/explicit-module-boundary-types": "error",
      // Heavy packages are loaded on first use.
      "@typescript-eslint/no-require-imports": "off",
    },
  },
  nothingThatFailsOnChinesePaths,
  importsPointOneWay,
  onlyPlatformKnowsNode,
  pagesKnowNoNode,
);
