/** Class weights: a row whose class has the weight 3 counts in the loss as three rows would. */
import { describe, InputError } from "../../core/errors";
import type { EncodedLabels } from "../../core/labels";
import { checkPositive } from "../../core/options";
import { WHERE } from "./fitted-model";

export type ClassWeight = "balanced" | Record<string | number, number>;

export function checkClassWeight(classWeight: unknown): void {
  if (classWeight === undefined || classWeight === "balanced") return;
  if (Object.prototype.toString.call(classWeight) !== "[object Object]") {
    const advice = 'Use "balanced", or a weight for each label, such as { 0: 1, 1: 5 }.';
    throw new InputError(WHERE, `classWeight is ${describe(classWeight)}. ${advice}`);
  }
  for (const [label, weight] of Object.entries(classWeight as object)) {
    checkPositive(WHERE, `the classWeight of ${label}`, weight);
  }
}

/** The weight of each class. "balanced" gives every class the same total, and a label left out has weight 1. */
export function weighClasses(classWeight: ClassWeight, { classes, codes }: EncodedLabels<unknown>): number[] {
  if (classWeight === "balanced") {
    const sizes = classes.map(() => 0);
    for (const code of codes) sizes[code]++;
    return sizes.map((size) => codes.length / (classes.length * size));
  }
  const given = new Map(Object.entries(classWeight));
  const names = classes.map(String);
  // A fold may lack a class. But a weight with no class beside a class with no weight is a misspelling.
  const stray = [...given.keys()].find((name) => !names.includes(name));
  if (stray !== undefined && !names.every((name) => given.has(name))) {
    throw new InputError(WHERE, `classWeight names "${stray}", but the labels are ${describe(classes)}.`);
  }
  return names.map((name) => given.get(name) ?? 1);
}
