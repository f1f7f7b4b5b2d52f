// A browser's bundle has ./browser here: see workbench/build/browser-library.mjs.
export { platform } from "./node";
