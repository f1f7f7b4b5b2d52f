/** Errors that are a parameter's fault. A reader who changed a field should not have to read the code. */
import { PARAMETER_ERROR } from "../../../../core/host";
import { missingColumn } from "../../../cell/hints";
import type { Failure } from "../../../cell/report";
import type { Parameter } from "./parameters";

/** The parameter that an error is about, if it is about one, and what to say beside its field. */
export function blame(
  { ename, evalue }: Failure,
  parameters: Parameter[],
): { name: string; complaint: string } | undefined {
  // The message of `checkParameter` begins with the parameter's name.
  if (ename === PARAMETER_ERROR) return { name: evalue.split(" ")[0], complaint: evalue };
  const column = missingColumn(evalue);
  const name = column && parameters.find(({ value }) => value.includes(column.value))?.name;
  return name ? { name, complaint: column.hint } : undefined;
}
