import type { Question } from "../../core/question";
import type { AuditTable } from "../audit/audit-table";
import type { Column } from "../audit/column";
import type { AuditReport } from "../audit/report";
import type { Notice } from "../read/notices";
import type { ColumnChoice } from "./choose-columns";
import type { Judgement } from "./judge";
import type { ColumnAnswers, EvaluateTableOptions } from "./options";
import type { Prepared } from "./prepare";
import type { Repairs } from "./repairs";
import type { VerdictStep } from "./result";
import type { Trial } from "./steps";

/** All that one pass over the table shows, with the answers as they stand. */
export interface Evidence {
  options: EvaluateTableOptions;
  said: ColumnAnswers;
  isOneTable: boolean;
  prepared: Prepared;
  table: AuditTable;
  audit: AuditReport;
  choice: ColumnChoice;
  repairs: Repairs;
  /** Those of `readTable`'s notices that are about the whole table, or about a column that is used. */
  notices: Notice[];
  /** What is wrong with the label. If anything is, no model is scored and what follows is left out. */
  obstacles: string[];
  steps?: VerdictStep[];
  trial?: Trial;
  retry?(columns: Column[]): Promise<Trial>;
  judgement?: Judgement;
}

/** Something that was found, and what only the user can say about it. */
export interface Doubt {
  finding: string;
  questions: Question[];
}

/** Whether the model would win with these answers added. */
export type WouldWin = (answers: Partial<EvaluateTableOptions>) => Promise<boolean>;

export const wins = ({ judgement }: Evidence): boolean => judgement?.verdict === "better";

/** A question whose choices are given as pairs of a label and a value. */
export function ask(
  option: keyof EvaluateTableOptions,
  text: string,
  ...choices: [string, unknown][]
): Question {
  return { option, text, choices: choices.map(([label, value]) => ({ label, value })) };
}
