/** A notebook as the text of an .ipynb file. */
import type { MimeBundle } from "../../core/host";
import type { Notebook, Text } from "./notebook";

const isJson = (mime: string) => /^application\/(.*\+)?json$/.test(mime);
const isStoredAsLines = (mime: string) => /^text\/|^image\/svg\+xml$|^application\/javascript$/.test(mime);

const join = (text: Text) => (Array.isArray(text) ? text.join("") : text);
const split = (text: Text) => join(text).match(/[^\n]*\n|[^\n]+/g) ?? [];

/** Converts, in place, each text that Jupyter may store as lines. */
function convertTexts(notebook: Notebook, convert: (text: Text) => Text): void {
  const convertBundle = (bundle: MimeBundle) => {
    for (const [mime, value] of Object.entries(bundle)) {
      if (isJson(mime) || !(typeof value === "string" || Array.isArray(value))) continue;
      bundle[mime] = isStoredAsLines(mime) ? convert(value) : join(value);
    }
  };
  for (const cell of notebook.cells) {
    cell.source = convert(cell.source ?? "") as string;
    cell.metadata ??= {};
    if (cell.cell_type !== "code") {
      Object.values(cell.attachments ?? {}).forEach(convertBundle);
      continue;
    }
    for (const output of (cell.outputs ??= [])) {
      if (output.output_type === "stream") output.text = convert(output.text) as string;
      else if ("data" in output) convertBundle(output.data);
    }
  }
}

/** Parses the text of an .ipynb file; `name` is for error messages. */
export function parseNotebook(json: string, name: string): Notebook {
  let notebook: Notebook;
  try {
    notebook = JSON.parse(json.replace(/^\uFEFF/, ""));
    if (notebook?.nbformat === 4 && Array.isArray(notebook.cells)) {
      notebook.metadata ??= {};
      convertTexts(notebook, join);
      return notebook;
    }
  } catch (cause) {
    throw new Error(`${name} is not a Jupyter notebook: ${(cause as Error).message}.`, { cause });
  }
  const advice = notebook?.nbformat < 4 ? " Open it in JupyterLab and save it, which converts it." : "";
  throw new Error(`${name} is not a Jupyter notebook in nbformat 4.${advice}`);
}

/** A replacer for `JSON.stringify`. */
export function sortKeys(_: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** A notebook as Jupyter writes it, so that saving it from JupyterLab makes no needless difference. */
export function formatNotebook(notebook: Notebook): string {
  const stored = structuredClone(notebook);
  convertTexts(stored, split);
  return `${JSON.stringify(stored, sortKeys, 1)}\n`;
}
