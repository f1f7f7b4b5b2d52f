/** Errors that are a parameter's fault. A reader who changed a field should not have to read the code. */
import { PARAMETER_ERROR } from "../../../../core/host";
import { dataFaultIn, type Failure } from "../../../cell/report";
import type { Parameter } from "./parameters";

/** The parameter that an error is about, if it is about one, and what to say beside its field. */
export function blame(
  failure: Failure,
  parameters: Parameter[],
): { name: string; complaint: string } | undefined {
  const { ename, evalue } = failure;
  // The message of `checkParameter` begins with the parameter's name.
  if (ename === PARAMETER_ERROR) return { name: evalue.split(" ")[0], complaint: evalue };
  const complaint = dataFaultIn(failure);
  const [, option, given] = /(\w+) is (".*?"|null), but .* has no such column/.exec(evalue) ?? [];
  if (!complaint || !option) return undefined;
  const holders = parameters.filter(({ value }) => value.includes(given));
  // Many parameters may be null, so only its name tells that one.
  const holder =
    holders.find(({ name }) => name.toLowerCase() === option) ?? (given !== "null" && holders[0]);
  return holder ? { name: holder.name, complaint } : undefined;
}
