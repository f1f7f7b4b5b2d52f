import { DataError, DataFrame, evaluatePredictions, range } from "../../../lib/index";

/** Evaluates a table of `rows` rows, each made by `row`. */
export function evaluate(rows: number, row: (i: number) => object, options: object = {}) {
  return evaluatePredictions({ data: new DataFrame(range(rows).map(row)), models: ["甲", "乙"], ...options });
}

/** The DataError that a call ends in. */
export async function refusal(call: Promise<unknown>): Promise<DataError> {
  const error = await call.then(
    () => new Error("It was not refused."),
    (thrown) => thrown,
  );
  if (error instanceof DataError) return error;
  throw error;
}

/** The option that answers a question with its `k`th choice. */
export function answer({ option, about, choices }, k = 0): object {
  return { [option]: about === undefined ? choices[k].value : { [about]: choices[k].value } };
}

export const estimates = ({ models }) => models.map(({ estimate }) => Number(estimate.toFixed(4)));
export const asked = ({ questions }) => questions.map(({ option }) => option);
