import { checkDataset } from "../core/dataset";
import { describe, InputError } from "../core/errors";
import { checkOptions } from "../core/options";
import { withProgress } from "../core/progress";
import type { AnyLearner, AnyModel, AnySplitter, Untyped } from "../core/loose-types";
import type { Dataset, Learner, Model } from "../core/types";
import { checkCv, checkLearner, checkMetric } from "./arguments";
import { bestCandidate, type Candidate } from "./best-candidate";
import { scoreSplits } from "./cross-validate";
import { greaterIsBetter } from "./direction";
import { metricName, type Scoring } from "../metrics/metric";
import { listCandidates, type ParamGrid } from "./parameter-grid";
import { drawOnce } from "./splits";
import { metricFor, splitterFor, statedTask, taskOf, type TaskOption } from "./task";

const WHERE = "gridSearch";

export interface GridSearchOptions<Params, Label> extends TaskOption {
  /** The values to try for each parameter; every combination is a candidate. */
  paramGrid: ParamGrid<Params>;
  /** How each candidate is scored, as in `crossValidate`. A group splitter gets the data's groups. */
  cv?: AnySplitter | number;
  /** Unless `defineMetric` says which way is better, it is the way that perfect predictions score. */
  scoring?: Scoring<Label>;
}

/** The winner, refitted on all the rows that the search was given, with the record of the search. */
export interface SearchedModel<Row, Label, Params, Fitted> extends Model<Row, Label> {
  readonly kind: "gridSearch";
  readonly metric: string;
  readonly bestParams: Params;
  /** The best of many scores, so too good: do not report it. Cross-validate the whole search instead. */
  readonly bestScore: number;
  readonly bestIndex: number;
  readonly bestModel: Fitted;
  readonly cvResults: Candidate<Params>[];
}

/**
 * A learner that tunes another: it cross-validates every combination in `paramGrid`, and refits the best on
 * all its training rows; a tie goes to the earlier. Because it is itself a learner,
 * `crossValidate(gridSearch(…), data)` is nested cross-validation: the rows that score the choice had no
 * part in making it.
 *
 * @example
 * const search = gridSearch(({ k }) => kNeighbors({ nNeighbors: k }), { paramGrid: { k: [1, 5, 15] } });
 * const { bestParams } = await search.fit(loadIris());
 * const nested = await crossValidate(search, loadIris());
 */
export function gridSearch<Params, Row = Untyped, Label = Untyped, Fitted extends AnyModel = AnyModel>(
  makeLearner: (params: Params) => AnyLearner<Fitted> | AnyLearner,
  options: GridSearchOptions<Params, Untyped>,
): Learner<Row, Label, SearchedModel<Row, Label, Params, Fitted>> {
  if (typeof makeLearner !== "function") {
    throw new InputError(
      WHERE,
      `the first argument is ${describe(makeLearner)}. Use a function that makes a learner from the ` +
        "parameters, such as ({ k }) => kNeighbors({ nNeighbors: k }).",
    );
  }
  checkOptions(WHERE, options, ["paramGrid", "cv", "scoring", "task"]);
  const candidates = listCandidates(WHERE, options.paramGrid);
  // Made at once, so that a bad value in the grid is refused before any fitting.
  const learners = candidates.map((params) => makeLearner({ ...params }));
  for (const learner of learners) checkLearner(WHERE, learner, "what the function returned");
  const { cv, scoring: chosen } = options;
  checkCv(WHERE, cv);
  if (chosen !== undefined) checkMetric(WHERE, chosen);

  async function fit(data: Dataset<Row, Label>): Promise<SearchedModel<Row, Label, Params, Fitted>> {
    checkDataset(WHERE, data);
    const task = taskOf(WHERE, options.task, learners, data.y);
    const scoring = await metricFor(WHERE, task, chosen, data.y);
    const metric = metricName(scoring);
    const splits = await drawOnce(WHERE, splitterFor(WHERE, task, cv), data);
    const cvResults: Candidate<Params>[] = [];
    await withProgress("网格搜索", learners.length, async (step) => {
      for (const [i, learner] of learners.entries()) {
        const { results } = await scoreSplits(WHERE, learner, data, splits, [scoring]);
        const { scores, mean, std, nUndefined } = results[0];
        cvResults.push({ params: { ...candidates[i] }, scores, mean, std, nUndefined });
        await step();
      }
    });

    const allTie = cvResults.every(({ mean }) => mean === cvResults[0].mean);
    const bestIndex = bestCandidate(cvResults, allTie || (await greaterIsBetter(WHERE, scoring, data.y)));
    const { params: bestParams, mean: bestScore } = cvResults[bestIndex];
    if (bestScore === undefined) {
      throw new InputError(
        WHERE,
        `${metric} is undefined on every split, so nothing can be chosen. Use larger folds or another metric.`,
      );
    }
    const bestModel = (await learners[bestIndex].fit(data)) as Fitted & Model<Row, Label>;
    return {
      kind: "gridSearch",
      metric,
      bestParams,
      bestScore,
      bestIndex,
      bestModel,
      cvResults,
      predict: async (X) => bestModel.predict(X) as Promise<Label[]>,
      ...(bestModel.classes && { classes: bestModel.classes }),
      ...(bestModel.predictProba && {
        predictProba: async (X) => bestModel.predictProba!(X) as Promise<number[][]>,
      }),
    };
  }

  return { task: statedTask(WHERE, options.task, learners), fit };
}
