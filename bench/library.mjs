import { createRequire } from "node:module";

const require = createRequire(import.meta.url);

/**
 * The built library, as a notebook gets it.
 * @type {typeof import("../lib/index.js")}
 */
export const lib = require("../dist/index.js");

/**
 * Forgets every text read so far, so that a timed run starts from raw text.
 * @type {() => void}
 */
export const clearCaches = require("../dist/features/lexicon.js").clearLexicons;
