import { describe, InputError } from "../core/errors";

/** Refuses labels that a regression cannot take, and names the `classifier` to use for classes. */
export function checkQuantities(where: string, y: readonly number[], classifier: string): void {
  const bad = y.findIndex((value) => !Number.isFinite(value));
  if (bad < 0) return;
  const advice = `Remove the row, or for classes use ${classifier}().`;
  throw new InputError(where, `y[${bad}] is ${describe(y[bad])}, not a finite number. ${advice}`);
}
