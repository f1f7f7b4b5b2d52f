import type { Notice } from "../read/notices";
import type { AuditTable } from "../audit/audit-table";
import type { AuditReport } from "../audit/report";
import type { ColumnChoice } from "./choose-columns";
import type { Repairs } from "./repairs";
import type { Trial } from "./steps";

/** All that is known about one evaluation. */
export interface Evidence {
  table: AuditTable;
  audit: AuditReport;
  choice: ColumnChoice;
  repairs: Repairs;
  isOneTable: boolean;
  /** Where each row stood in the table as it was given. */
  positions: number[];
  /** Those of `readTable`'s notices that are about the whole table, or about a column that is used. */
  notices: Notice[];
  /** Undefined where no model could be scored. */
  trial?: Trial;
}
