/**
 * Newton's method with conjugate gradients, for a batch of models. Each tensor has a column for each model
 * (with the softmax, one for each class). The models share their operations and nothing else: each starts
 * from zero, and has its own step lengths and its own stopping test.
 */
import type { Tensor } from "@tensorflow/tfjs";
import { checkpoint } from "../../core/cancellation";
import type { Tf } from "../../core/tf";
import { type Layout, type PerModel, perModel, withTensors } from "./tensors";

/** The gradient and the probabilities at some weights, and whatever else the objective will need there. */
type Point<Extra extends string = never> = Record<"gradient" | "p" | Extra, Tensor>;

export interface Objective<Extra extends string> {
  /** It must be convex. */
  loss(weights: Tensor): Tensor;
  at(weights: Tensor): Point;
  /** What the next two need. It is asked for only where a step is to be taken. */
  curvature(point: Point): Record<Extra, Tensor>;
  hessianTimes(point: Point<Extra>, change: Tensor): Tensor;
  /** A cheap guess at Hessian⁻¹ · vector. */
  precondition(point: Point<Extra>, vector: Tensor): Tensor;
  /** Each entry of the gradient is a sum over the rows. This is the root of the sum of its terms' squares. */
  gradientTerms(point: Point): Tensor;
}

export interface Solution {
  /** The model's columns of the weights. */
  weights: Float32Array[];
  nIter: number;
  converged: boolean;
}

const MAX_CG_STEPS = 250;
const MAX_HALVINGS = 30;
/** Three steps running that promise less than this for each row have got all that float32 can give. */
const TINY_GAIN = 1e-9;
/** The part of a gradient that may be rounding: this share of its terms, and this much for each row. */
const ROUNDING = { ofTerms: 0.01, perRow: 1e-6 };

/** Repeats: stop if the gradient is small; find Newton's step; take it, or less if the loss would rise. */
export function minimize<Extra extends string>(
  tf: Tf,
  objective: Objective<Extra>,
  layout: Layout,
  { tol, maxIter }: { tol: number; maxIter: number },
): Promise<Solution[]> {
  const each = perModel(tf, layout);
  const models = layout.rows.map((rows) => ({ rows, nIter: 0, converged: false, done: false, tinySteps: 0 }));
  const moveTo = (weights: Tensor) => ({ weights, ...objective.at(weights) });

  /** Whether each model's loss has risen along its step, by more than float32 rounds such a long sum. */
  function hasRisen(now: Record<"start" | "step" | "weights" | "gradient", Tensor>): boolean[] {
    const margins = models.map(({ rows }) => ROUNDING.perRow * rows);
    // A convex loss rises by no more than its slope at the end, which is far cheaper to find.
    const slopes = each.dot(now.gradient, now.step);
    if (slopes.every((slope, m) => slope <= margins[m])) return models.map(() => false);
    const [before, after] = [now.start, now.weights].map((at) => each.total(() => objective.loss(at)));
    return after.map((loss, m) => !(loss <= before[m] * 1.0001 + margins[m]));
  }

  return withTensors(tf, async (now: Point<Extra | "weights" | "start" | "step">, update) => {
    update(() => moveTo(tf.zeros([layout.features, models.length * layout.outputs])));
    for (let steps = 0; ; steps++) {
      const largest = each.largest(() => now.gradient.abs());
      // A far-out value makes the steps tiny too, long before the minimum. The gradient tells the two apart.
      const isStill = models.map(({ done, tinySteps }) => !done && tinySteps >= 3);
      const beyondRounding = isStill.includes(true)
        ? each.largest(() => now.gradient.abs().sub(objective.gradientTerms(now).mul(ROUNDING.ofTerms)))
        : [];
      models.forEach((model, m) => {
        model.converged ||= largest[m] / model.rows <= tol;
        model.converged ||= isStill[m] && beyondRounding[m] / model.rows <= Math.max(tol, ROUNDING.perRow);
        model.done ||= model.converged || steps === maxIter;
        if (!model.done) model.nIter++;
      });
      if (models.every(({ done }) => done)) {
        return each.columns(now.weights).map((weights, m) => ({ ...models[m], weights }));
      }

      update(() => objective.curvature(now));
      const step = await newtonStep(tf, each, objective, now, models);
      update(() => ({ step, start: now.weights.clone() }));
      each.dot(now.gradient, step).forEach((slope, m) => {
        models[m].tinySteps = -slope <= TINY_GAIN * models[m].rows ? models[m].tinySteps + 1 : 0;
      });

      const lengths = models.map(() => 1);
      for (let tries = 0, rose = [true]; rose.includes(true); tries++) {
        update(() => moveTo(now.start.add(now.step.mul(each.row(lengths)))));
        // A model whose loss has risen tries half of the step. If no part of it helps, the model is stuck.
        rose = hasRisen(now).map((has, m) => has && lengths[m] > 0);
        models.forEach((model, m) => {
          if (rose[m]) lengths[m] = tries < MAX_HALVINGS ? lengths[m] / 2 : 0;
          model.done ||= lengths[m] === 0;
        });
      }
    }
  });
}

/**
 * Solves Newton's equation, Hessian · step = −gradient, by preconditioned conjugate gradients, which need the
 * Hessian only in products.
 */
function newtonStep<Extra extends string>(
  tf: Tf,
  each: PerModel,
  objective: Objective<Extra>,
  point: Point<Extra>,
  models: { rows: number; done: boolean }[],
): Promise<Tensor> {
  return withTensors(tf, async (now: Record<"step" | "remainder" | "direction", Tensor>, update) => {
    update(() => ({ step: tf.zerosLike(point.gradient), remainder: point.gradient.neg() }));
    update(() => ({ direction: objective.precondition(point, now.remainder) }));
    let errors = each.dot(now.remainder, now.direction);
    // Far from the minimum a rough step is as good as an exact one: its error need only shrink tenfold.
    const goals = errors.map((error, m) => error * clamp((1e4 * error) / models[m].rows, 1e-4, 0.1));
    let busy = errors.map((error, m) => error > 0 && !models[m].done);

    for (let i = 0; i < MAX_CG_STEPS && busy.includes(true); i++) {
      await checkpoint();
      update((): Record<string, Tensor> => {
        // Go to the lowest point along the direction.
        const bent = objective.hessianTimes(point, now.direction);
        const curvatures = each.dot(now.direction, bent);
        busy = busy.map((isBusy, m) => isBusy && curvatures[m] > 0);
        const distance = each.row(errors.map((error, m) => (busy[m] ? error / curvatures[m] : 0)));
        const step = now.step.add(now.direction.mul(distance));
        const remainder = now.remainder.sub(bent.mul(distance));

        // Turn downhill, keeping enough of the old direction not to undo that move.
        const downhill = objective.precondition(point, remainder);
        const previous = errors;
        errors = each.dot(remainder, downhill);
        busy = busy.map((isBusy, m) => isBusy && errors[m] > goals[m]);
        if (!busy.includes(true)) return { step };
        const kept = each.row(errors.map((error, m) => (busy[m] ? error / previous[m] : 0)));
        return { step, remainder, direction: downhill.add(now.direction.mul(kept)) };
      });
    }
    return now.step.clone();
  });
}

function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, value));
}
