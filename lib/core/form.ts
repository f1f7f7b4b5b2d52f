/** What `runTool` sends to a tool's page, one item an output. The page draws them, and writes the answers back. */

export const FORM_MIME = "application/vnd.evalbook.form+json";

export interface FormChoice {
  label: string;
  value: unknown;
}

/** A `Question` as it arrives. This file imports nothing, since the workbench shares it. */
export interface FormQuestion {
  option: string;
  about?: string;
  text: string;
  choices: FormChoice[];
  examples?: string[];
}

interface Asked {
  /** Its answer's key among the tool's answers. */
  key: string;
  label: string;
  hint?: string;
  isOptional: boolean;
}

export type FormField =
  | (Asked & { kind: "files"; isMultiple: boolean; value: string[] | string | null })
  | (Asked & { kind: "one"; choices: FormChoice[]; value: unknown })
  | (Asked & { kind: "many"; choices: FormChoice[]; value: unknown[] })
  | (Asked & { kind: "text"; value: string });

/** The library's questions. Their answers are the options under `key`. */
export interface FormQuestions {
  kind: "questions";
  key: string;
  questions: FormQuestion[];
  /** What was decided without asking, and the questions by which that can be changed. */
  notes: string[];
  settled: FormQuestion[];
}

export type FormItem =
  | FormField
  | FormQuestions
  | { kind: "button"; key: string; label: string; value: boolean }
  | { kind: "problem"; text: string }
  | { kind: "step"; title: string }
  // The outputs up to the next "end" belong to it.
  | { kind: "report" | "fold"; title: string }
  | { kind: "end" };
