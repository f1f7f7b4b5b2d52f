/**
 * Resampling fits one step on hundreds of training sets. A step that has a quicker way than one after another
 * offers it as a method of its own, `fitMany`. It is given training sets alone, so it can't see a test row.
 */
import { checkpoint } from "./cancellation";

export type Many<T> = Iterable<T> | AsyncIterable<T>;

export interface FitMany<Data, Fitted> {
  /** What `fit` would give for each data set, in order. It may read ahead. */
  (datasets: Many<Data>): AsyncIterable<Fitted>;
  /** The `fit` that it stands for. Once a step has any other `fit`, this method is no longer called. */
  readonly standsFor: unknown;
}

interface Fittable<Data, Fitted> {
  fit(data: Data): Fitted | Promise<Fitted>;
  fitMany?: FitMany<Data, Fitted>;
}

/** Ties a quicker method to the `fit` whose answers it gives. */
export function standingFor<Method extends object>(
  fit: unknown,
  method: Method,
): Method & { standsFor: unknown } {
  return Object.assign(method, { standsFor: fit });
}

/** True if `method` stands for the step's `fit`, or other `original`. It does not once that was wrapped or replaced. */
export function offers(step: object, method: string, original = "fit"): boolean {
  const quicker = Reflect.get(step, method);
  return quicker !== undefined && quicker?.standsFor === Reflect.get(step, original);
}

/** The definition: fit on one data set, hand over the result, and only then look at the next. */
export async function* fitInTurn<Data, Fitted>(
  step: Fittable<Data, Fitted>,
  datasets: Many<Data>,
): AsyncGenerator<Fitted> {
  for await (const data of datasets) {
    await checkpoint();
    yield await step.fit(data);
  }
}

/** Fits `step` on each data set, in its own quicker way if it has one. */
export function fitEach<Data, Fitted>(
  step: Fittable<Data, Fitted>,
  datasets: Many<Data>,
): AsyncIterable<Fitted> {
  return offers(step, "fitMany") ? step.fitMany!(datasets) : fitInTurn(step, datasets);
}

/** For a transformer that keeps nothing between fits: with `fitMany`, a pipeline may fit it ahead. */
export function stateless<T extends Fittable<never, unknown>>(transformer: T): T {
  const { fit } = transformer;
  const fitMany = standingFor(fit, (datasets: Many<never>) => fitInTurn({ fit }, datasets));
  return { ...transformer, fitMany };
}
