import type { MimeBundle } from "../../core/host";
import type { Highlight } from "./code";

/** What the rendering of one cell needs to know. */
export interface CellContext {
  /** The notebook's folder, where its images are looked for. */
  folder: string;
  attachments?: Record<string, MimeBundle>;
  highlight: Highlight;
  /** The TeX macros defined so far. As in JupyterLab, they hold for the rest of the notebook. */
  macros: Record<string, string>;
  /** The next label of its kind, such as "图 2-1". */
  nextLabel(kind: "图" | "表"): string;
  /** Reports something that the handout cannot show as the notebook does. */
  warn(problem: string): void;
}
