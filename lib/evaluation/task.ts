/**
 * The default folds and metric depend on whether a learner classifies or regresses, and a home-made one may
 * not say. Its labels then give a guess, and its models can overrule the guess, which starts the evaluation
 * again. No model is fitted just to find out, so a right guess costs nothing.
 */
import { checkChoice } from "../core/options";
import type { AnyLearner, AnySplitter } from "../core/loose-types";
import type { Dataset, Model } from "../core/types";
import { asOneEvaluation, type Evaluation, handOut, warnOnce } from "../core/warn-once";
import { meanAbsoluteError, meanSquaredError, r2 } from "../metrics/regression";

export type TaskName = "classification" | "regression";

export interface Task {
  /** Undefined where no learner says, and nothing depends on it. */
  name: TaskName | undefined;
  /** The same model. While the task is a guess, one that shows the guess to be wrong ends the attempt. */
  watch<Row, Label>(model: Model<Row, Label>): Model<Row, Label>;
}

interface Job<Row, Label> {
  learners: AnyLearner[];
  data: Dataset<Row, Label>;
  cv: AnySplitter | number | undefined;
  /** The metrics that the caller chose; undefined if the task is to choose. */
  metrics: unknown[] | undefined;
}

/** More different whole numbers than this are more likely counts or prices than classes. */
const MANY_CLASSES = 20;
const FOR_QUANTITIES: unknown[] = [meanAbsoluteError, meanSquaredError, r2];

class WrongGuess extends Error {}

const isFraction = (value: unknown): boolean => Number.isFinite(value) && !Number.isInteger(value);

/** The task that the first of `learners` to have one states. */
export function statedTask(where: string, learners: AnyLearner[]): TaskName | undefined {
  const task = learners.find(({ task }) => task)?.task;
  if (task) checkChoice(where, "task", task, ["classification", "regression"]);
  return task as TaskName | undefined;
}

function guessTask(sizes: Map<unknown, number>, { cv = 5, metrics = [] }: Job<unknown, unknown>): TaskName {
  if (metrics.some((metric) => FOR_QUANTITIES.includes(metric))) return "regression";
  if (sizes.size <= 2) return "classification";
  const tooFewToStratify = typeof cv === "number" && [...sizes.values()].every((size) => size < cv);
  return tooFewToStratify || [...sizes.keys()].some(isFraction) ? "regression" : "classification";
}

/** Runs `evaluate` as one evaluation, with the task that the learners state or turn out to have. */
export function withTask<Row, Label, T>(
  where: string,
  job: Job<Row, Label>,
  evaluate: (data: Dataset<Row, Label>, task: Task) => Promise<T>,
): Promise<T> {
  const known = (name: TaskName | undefined): Task => ({ name, watch: (model) => model });
  return asOneEvaluation(job.data, async (data) => {
    const stated = statedTask(where, job.learners);
    const matters = typeof job.cv !== "object" || job.metrics === undefined;
    if (stated || !matters || data.y.some((label) => typeof label !== "number")) {
      return evaluate(data, known(stated));
    }

    const sizes = new Map<Label, number>();
    for (const label of data.y) sizes.set(label, (sizes.get(label) ?? 0) + 1);
    const guess = guessTask(sizes, job);
    let confirmed = false;
    function notice(shown: TaskName): void {
      if (shown !== guess && !confirmed) throw new WrongGuess();
      confirmed = true;
    }
    const watch: Task["watch"] = (model) => {
      if (model.task || model.classes) notice(model.task ?? "classification");
      return {
        classes: model.classes,
        predictProba: model.predictProba?.bind(model),
        async predict(X) {
          const predictions = await model.predict(X);
          // With two labels, a fraction is more likely a classifier's score.
          if (!confirmed && sizes.size > 2 && predictions?.some?.(isFraction)) notice("regression");
          return predictions;
        },
      };
    };

    // Warnings wait until the guess has held, since those about the wrong folds would mislead.
    const held = new Map<string, [where: string, problem: string]>();
    const attempt: Evaluation = { warn: (topic, ...text) => void (held.has(topic) || held.set(topic, text)) };
    try {
      const result = await evaluate(handOut(attempt, data), { name: guess, watch });
      if (!confirmed && guess === "classification" && sizes.size > MANY_CLASSES) {
        const problem =
          `the learner does not say its task, so the ${sizes.size} different labels were taken for classes. ` +
          'Give it task: "regression" if they are quantities, or else task: "classification".';
        attempt.warn("unknown task", where, problem);
      }
      return result;
    } catch (error) {
      if (!(error instanceof WrongGuess)) throw error;
      held.clear();
      return await evaluate(data, known(guess === "regression" ? "classification" : "regression"));
    } finally {
      attempt.isOver = true;
      for (const [topic, text] of held) warnOnce(data, topic, ...text);
    }
  });
}
