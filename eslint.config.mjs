import { builtinModules } from "node:module";
import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import tseslint from "typescript-eslint";

const basics = ["splitters", "features", "models", "datasets"];

/** The folders of lib/ that each folder may import, beside itself. */
const layers = {
  core: [],
  ...Object.fromEntries(basics.map((name) => [name, ["core"]])),
  evaluation: ["core", ...basics],
  audit: ["core", ...basics, "evaluation"],
  display: ["core", ...basics, "evaluation", "audit"],
  workbench: ["core"],
};

const importsPointOneWay = Object.entries(layers).map(([name, allowed]) => {
  const barred = Object.keys(layers).filter((other) => other !== name && !allowed.includes(other));
  const patterns = [
    { regex: `^(\\.\\./)+(${barred.join("|")})(/|$)`, message: `lib/${name} may not import that layer.` },
    { regex: "^(\\.\\./)*\\.\\.(/index)?$", message: "Import the module itself, not an index above it." },
  ];
  if (name === "workbench") {
    patterns.push({
      regex: "/core/(?!host$)",
      message: "The workbench shares only core/host with the library.",
    });
  }
  return { files: [`lib/${name}/**`], rules: { "no-restricted-imports": ["error", { patterns }] } };
});

const ONLY_PLATFORM = "Only lib/core/platform knows Node: the library also runs in a browser.";
const nodeGlobals = Object.keys(globals.node).filter((name) => !(name in globals["shared-node-browser"]));
const nodeModule = `/^(node:.*|${builtinModules.filter((name) => !name.includes("/")).join("|")})(\\x2f.*)?$/`;

const onlyPlatformKnowsNode = {
  files: ["lib/**"],
  ignores: ["lib/core/platform/**", "lib/workbench/**"],
  rules: {
    "no-restricted-globals": ["error", ...nodeGlobals.map((name) => ({ name, message: ONLY_PLATFORM }))],
    "no-restricted-properties": [
      "error",
      ...nodeGlobals.map((property) => ({ object: "globalThis", property, message: ONLY_PLATFORM })),
    ],
    "no-restricted-syntax": [
      "error",
      { selector: `[source.value=${nodeModule}]`, message: ONLY_PLATFORM },
      { selector: "TSExternalModuleReference", message: ONLY_PLATFORM },
      {
        selector: "[source.value=/platform.(node|browser)$/]",
        message: "Import core/platform/index, which is the right one of the two.",
      },
    ],
  },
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
);
