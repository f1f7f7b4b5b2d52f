/** What an export puts into a live handout, for the page's script to read. */
import type { Signs } from "./likeness";

/** The class of the script in a lesson's article that holds its manifest. */
export const MANIFEST_CLASS = "manifest";

/** The class of the element, in a tool's article, that its form is drawn in. */
export const TOOL_CLASS = "tool";

/** `course.html` takes in pages of earlier exports. One of another version is there only to be read. */
export const MANIFEST_VERSION = 2;

/** The name of something packed that the page carries, in the element `part-NAME`. */
export type Part = string;

/** Packed contents by their names. A lesson's parts are named by digests, so lessons share them. */
export type Parts = Map<Part, string>;

/** A page carries plotly twice, and runs the larger form only for a chart that needs it. */
export const PLOTLY_FORMS = ["plotly-basic", "plotly-offline"] as const;
export type PlotlyForm = (typeof PLOTLY_FORMS)[number];

/** A site keeps its parts as files in this folder. Each page says which, in the element `PLAN_ID`. */
export const PARTS_FOLDER = "parts";
export const PLAN_ID = "site-plan";

export interface SitePlan {
  version: number;
  parts: Record<Part, { file: string; size: number }>;
}

export interface CellEntry {
  /** The notebook's id for the cell. */
  id: string;
  source: string;
  isParameters?: boolean;
  /** Set if it cannot run in a browser. It is then the code that runs in its place: its imports that can. */
  standIn?: string;
}

export interface ExerciseEntry {
  name: string;
  /** Its written answer is stored under this. */
  id: string;
  /** The ids of its answer cell and of its visible checks. */
  answer?: string;
  checks: string[];
  /** The names that the instructor's code takes from the answer. */
  asks: string[];
  isWritten: boolean;
}

/** What a student's page needs to take the final project's predictions from a file. */
export interface ProjectEntry {
  /** The id of the answer cell that declares `predictions`. */
  answer: string;
  /** The new rows are `TERM-1` to `TERM-ROWS`. */
  term: string;
  rows: number;
}

/** A name that the library exports. */
export interface PublicName {
  name: string;
  isFunction: boolean;
  signature: string;
  doc: string;
  example?: string;
}

/** A library for the worker. Each is packed, or in a manifest the name of the part that holds it. */
export interface LibraryParts {
  /** CommonJS that exports a function to load each of its packages, by name. */
  code: string;
  wasm: string;
  /** The course's data sets, as JSON. */
  data: string;
}

export interface Manifest {
  version: number;
  /** Whether it was exported with tables of the user's own. */
  hasOwnTables: boolean;
  name: string;
  isTeachers: boolean;
  /** Readers' work is stored under this. It stays the same in later exports, and other lessons may have it too. */
  key: string;
  /** By these a page tells its own lesson's work from theirs. */
  signs: Signs;
  /** One for each `.cell` of the article. */
  cells: CellEntry[];
  /** The homework of a student's edition. */
  exercises: ExerciseEntry[];
  project?: ProjectEntry;
  /** The parameters that hold the path of a table, and so get a file picker. */
  fileParameters: string[];
  library: LibraryParts;
  /** `PublicName[]`, as JSON. */
  names: Part;
  /** The notebook's own modules, in the form of `LibraryParts.code`. */
  modules?: Part;
  /** The data files, by the paths that the code gives. */
  files: [path: string, part: Part][];
  /** The paths of the data files that the page lacks, and asks its reader for. */
  wanted: string[];
  /** The .ipynb that a download starts from. */
  notebook: Part;
  /** What that needs beside it in Jupyter, by paths from its folder. */
  companions: [path: string, part: Part][];
}

export interface LiveLesson {
  manifest: Manifest;
  parts: Parts;
}
