/** What the scan finds in built code and is harmless, with the reason. Read the code before adding to it. */

const GUARDED = "the code tests for it first";
const NAMESAKE = "the package's own member of that name";
const MAPS = "in plotly's maps, which a handout shows as text";

const EVERY_SCRIPT = { "Error.captureStackTrace": `fflate, csv-parse and plotly: ${GUARDED}` };
const SUCRASE = { ".union": NAMESAKE, ".intersection": NAMESAKE };

const STYLES = {
  "text-autospace": "turns off what a browser without it never does",
  "text-autospace: no-autospace": "likewise",
  "text-wrap": "without it a caption's lines are uneven",
  "text-wrap: balance": "likewise",
  "field-sizing": "without it a written answer's box scrolls",
  "field-sizing: content": "likewise",
  "justify-content: safe": "comes after a plain `center`",
  "print-color-adjust": "comes after its -webkit- form",
  "print-color-adjust: exact": "likewise",
  "box-decoration-break": "comes after its -webkit- form",
  "@page": "without it Safari prints with its own margins",
  "content-visibility": "only in the next two rules",
  "content-visibility: visible": "likewise",
  ".veil::details-content,.cover::details-content": "uncovers for paper, as the script does too",
  ".with-key .evalbook-right::details-content": "likewise",
  ".cell:not(.edited,.running)>.cell-code:has(>.auxiliary:not([open]))":
    "without it folded code keeps its tint",
  ".cell:not(.edited)>.cell-code:has(>.auxiliary:not([open]))>.cell-tools>div": "likewise",
};

const BY_FILE: Record<string, Record<string, string>> = {
  "plotly.min.js": {
    ".toWellFormed": GUARDED,
    ".fontStretch": GUARDED,
    ".isError": NAMESAKE,
    ".dispose": NAMESAKE,
    ".role": NAMESAKE,
    ".intersection": NAMESAKE,
    Float16Array: GUARDED,
    "Intl.Segmenter": GUARDED,
    "Error.stackTraceLimit": "a plain property where the browser has none",
    OffscreenCanvas: MAPS,
    VideoFrame: MAPS,
    ".fetchPriority": MAPS,
    ".pseudo": MAPS,
  },
  "live/page.js": { ".caretPositionFromPoint": GUARDED, ".caretRangeFromPoint": GUARDED },
  "live/marking-page.js": SUCRASE,
  "live/tools.js": {
    ...SUCRASE,
    ".fence": NAMESAKE,
    ".remote": NAMESAKE,
    ".autocapitalize": "CodeMirror reads it on iOS alone",
    ".getComposedRanges": GUARDED,
    EditContext: GUARDED,
    "Intl.Segmenter": GUARDED,
  },
  "live/worker.js": { ".stackTraceLimit": GUARDED },
  library: {
    ".stackTraceLimit": GUARDED,
    ".getWeekInfo": GUARDED,
    ".requestVideoFrameCallback": GUARDED,
    GPUBuffer: GUARDED,
    OffscreenCanvas: GUARDED,
    OffscreenCanvasRenderingContext2D: GUARDED,
  },
};

export function reviewedIn(file: string): string[] {
  const own = BY_FILE[file.startsWith("plotly-") ? "plotly.min.js" : file];
  return Object.keys(file.endsWith(".css") ? STYLES : { ...EVERY_SCRIPT, ...own });
}

/** The built-ins that the worker does not supply. Where a browser lacks one, the page shows the answer's error. */
export const NOT_SUPPLIED: [RegExp, string][] = [
  [/^(Temporal|Intl)\b|Temporal/, "megabytes of calendars and locales"],
  [
    /^(Shared)?ArrayBuffer|^(Atomics|WebAssembly)|Float16|f16|^Uint8Array/,
    "raw memory, which no exercise is about",
  ],
  [/Disposable|^SuppressedError|^Symbol|^RegExp.unicodeSets/, "of no use without newer syntax"],
  [/^JSON/, "core-js would replace JSON.parse and JSON.stringify with slower ones"],
  [/^Promise.all\w*Keyed|^Error.(captureStackTrace|stackTraceLimit)/, "not in the standard yet"],
];
