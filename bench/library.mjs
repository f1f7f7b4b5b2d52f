import { createRequire } from "node:module";

const require = createRequire(import.meta.url);

/**
 * The built library, as a notebook gets it.
 * @type {typeof import("../lib/index.js")}
 */
export const lib = require("../dist/index.js");
