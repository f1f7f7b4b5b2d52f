/**
 * The packages that are slow to load, or seldom needed. Each is loaded by its first call, in Node and in a
 * browser's bundle alike, so that importing the library stays quick.
 */
export const packages = {
  cephes: (): unknown => require("cephes"),
  /** ICU's choice among the encodings that our users' files are in, best first. A tie goes to the earlier. */
  detectCharset: (bytes: Uint8Array): { charsetName: string }[] =>
    require("charset-detector")(bytes, [
      require("charset-detector/src/charset-recog-utf8"),
      require("charset-detector/src/mbcs").GB18030,
      require("charset-detector/src/unicode")["UTF-16LE"],
      require("charset-detector/src/unicode")["UTF-16BE"],
    ]),
  csvParse: (): typeof import("csv-parse/sync") => require("csv-parse/sync"),
  d3Format: (): typeof import("d3-format") => require("d3-format"),
  /** Our bundle of danfojs-node: see workbench/build/danfo.mjs. */
  danfo: (): unknown => require("../../../dist/vendor/danfo/index.js"),
  fflate: (): typeof import("fflate") => require("fflate"),
  /** Node's `util.inspect` as a package, so that a value is written the same way everywhere. */
  inspect: (): ((value: unknown, options: object) => string) => require("node-inspect-extracted").inspect,
  jsonc: (): typeof import("jsonc-parser") => require("jsonc-parser"),
  luxon: (): typeof import("luxon") => require("luxon"),
  saxes: (): typeof import("saxes") => require("saxes"),
};
