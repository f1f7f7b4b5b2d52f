import type { MimeBundle } from "../../../core/host";
import type { Html } from "../../../core/html";

/** Gives a `<pre>`. A language that was not loaded stays uncoloured. */
export type Highlight = (code: string, language: string) => Html;

/** What the rendering of one cell needs to know. That rendering also runs in a live handout, with no Node. */
export interface CellContext {
  /** The image file that a URL in the notebook names, as an attachment. */
  readImage(url: string): MimeBundle | undefined;
  attachments?: Record<string, MimeBundle>;
  highlight: Highlight;
  /** The TeX macros defined so far. As in JupyterLab, they hold for the rest of the notebook. */
  macros: Record<string, string>;
  /** The next label of its kind, such as "图 2-1". */
  nextLabel(kind: "图" | "表"): string;
  /** Reports something that the handout cannot show as the notebook does. */
  warn(problem: string): void;
}
