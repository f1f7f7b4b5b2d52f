/**
 * An evaluation fits many models, and should say each thing once. It marks the arrays that it hands out,
 * so a step learns from its data which evaluation called it: through any wrapper, and whatever else is
 * running at the time.
 */
import { warn } from "./errors";
import type { Dataset } from "./types";

/** Where the warnings of one `crossValidate`, `gridSearch` or the like go. */
export interface Evaluation {
  warn(topic: string, where: string, problem: string): void;
  /** Set when it returns. Rows that a learner kept are ordinary rows from then on. */
  isOver?: boolean;
}

type Rows = Partial<Pick<Dataset, "X" | "y">>;

const EVALUATION = Symbol("evaluation");

/** Puts a note on `owner` that is not printed, compared or copied with it. */
export function attach<T extends object>(owner: T, key: symbol, note: unknown): T {
  Reflect.defineProperty(owner, key, { value: note, configurable: true });
  return owner;
}

/** The running evaluation that handed out these rows or these labels, if any did. */
export function evaluationOf({ X, y }: Rows): Evaluation | undefined {
  const evaluation: Evaluation | undefined =
    (y && Reflect.get(y, EVALUATION)) ?? (X && Reflect.get(X, EVALUATION));
  return evaluation?.isOver ? undefined : evaluation;
}

/** Marks `data`, whose arrays must be new ones, as belonging to `evaluation`. */
export function belongingTo<Data extends Dataset>(evaluation: Evaluation | undefined, data: Data): Data {
  if (evaluation) for (const array of [data.X, data.y]) attach(array, EVALUATION, evaluation);
  return data;
}

/**
 * As `warn`, for something about `data` that may recur on every fold. An evaluation, with everything nested
 * in it, raises each `topic` once. Outside an evaluation it always warns.
 */
export function warnOnce(data: Rows, topic: string, where: string, problem: string): void {
  const evaluation = evaluationOf(data);
  if (evaluation) evaluation.warn(topic, where, problem);
  else warn(where, problem);
}

/** Runs `work` on a marked copy of `data`. Data that came from an evaluation stays part of that one. */
export async function asOneEvaluation<Row, Label, T>(
  data: Dataset<Row, Label>,
  work: (data: Dataset<Row, Label>) => Promise<T>,
): Promise<T> {
  if (evaluationOf(data)) return work(data);
  const raised = new Set<string>();
  const evaluation: Evaluation = {
    warn(topic, where, problem) {
      if (!raised.has(topic)) warn(where, problem);
      raised.add(topic);
    },
  };
  try {
    return await work(handOut(evaluation, data));
  } finally {
    evaluation.isOver = true;
  }
}

/** A copy of `data` that belongs to `evaluation`. The caller's own arrays stay unmarked. */
export function handOut<Row, Label>(evaluation: Evaluation, data: Dataset<Row, Label>): Dataset<Row, Label> {
  const { X, y, groups } = data; // Read by name, since they may be getters of a class.
  return belongingTo(evaluation, { ...data, X: X.slice(), y: y.slice(), ...(groups && { groups }) });
}
