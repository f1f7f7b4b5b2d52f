import { checkDataset } from "../core/dataset";
import { describe, InputError } from "../core/errors";
import { checkOptions } from "../core/options";
import { withProgress } from "../core/progress";
import type { Dataset, Learner, Model, Splitter } from "../core/types";
import { asOneEvaluation } from "../core/warn-once";
import { checkLearner, resolveScoring, resolveSplitter } from "./arguments";
import { bestCandidate, type Candidate } from "./best-candidate";
import { scoreSplits } from "./cross-validate";
import { scoreOrCause, type Scoring } from "./metrics/metric";
import { listCandidates, type ParamGrid } from "./parameter-grid";
import { metricName } from "./scorer";

const WHERE = "gridSearch";

export interface GridSearchOptions<Params, Label> {
  /** The values to try for each parameter; every combination is a candidate. */
  paramGrid: ParamGrid<Params>;
  /** How each candidate is scored, as in `crossValidate`. A group splitter gets the data's groups. */
  cv?: Splitter | number;
  /** For a function of your own, the better score is the one towards that of perfect predictions. */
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

/** Whether a high score is good. A plain function does not say, so see how it scores perfect predictions. */
function greaterIsBetter<Label>(scoring: Scoring<Label>, y: Label[], results: Candidate<unknown>[]): boolean {
  if (scoring.greaterIsBetter !== undefined) return scoring.greaterIsBetter;
  if (scoring.needs === "probabilities") return true;
  const perfect = scoreOrCause(WHERE, scoring, y, y).score;
  // A count, such as the number of hits, grows with the rows; all rows then beat any fold all the more.
  return perfect === undefined || results.some(({ mean }) => mean !== undefined && mean < perfect);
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
export function gridSearch<Params, Row, Label, Fitted extends Model<Row, Label>>(
  makeLearner: (params: Params) => Learner<Row, Label, Fitted>,
  options: GridSearchOptions<Params, Label>,
): Learner<Row, Label, SearchedModel<Row, Label, Params, Fitted>> {
  if (typeof makeLearner !== "function") {
    throw new InputError(
      WHERE,
      `the first argument is ${describe(makeLearner)}. Use a function that makes a learner from the ` +
        "parameters, such as ({ k }) => kNeighbors({ nNeighbors: k }).",
    );
  }
  checkOptions(WHERE, options, ["paramGrid", "cv", "scoring"]);
  const candidates = listCandidates(WHERE, options.paramGrid);
  // Made at once, so that a bad value in the grid is refused before any fitting.
  const learners = candidates.map((params) => makeLearner({ ...params }));
  for (const learner of learners) checkLearner(WHERE, learner, "what the function returned");
  const { task } = learners[0];
  const cv = resolveSplitter(WHERE, options.cv, task);
  const scoring = resolveScoring(WHERE, options.scoring, task);
  const metric = metricName(scoring);

  async function search(data: Dataset<Row, Label>): Promise<SearchedModel<Row, Label, Params, Fitted>> {
    const cvResults: Candidate<Params>[] = [];
    await withProgress("网格搜索", learners.length, async (step) => {
      for (const [i, learner] of learners.entries()) {
        const { scores, mean, std, nUndefined } = await scoreSplits(WHERE, learner, data, { cv, scoring });
        cvResults.push({ params: { ...candidates[i] }, scores, mean, std, nUndefined });
        await step();
      }
    });

    const bestIndex = bestCandidate(cvResults, greaterIsBetter(scoring, data.y, cvResults));
    const { params: bestParams, mean: bestScore } = cvResults[bestIndex];
    if (bestScore === undefined) {
      throw new InputError(
        WHERE,
        `${metric} is undefined on every split, so nothing can be chosen. Use larger folds or another metric.`,
      );
    }
    const bestModel = await learners[bestIndex].fit(data);
    return {
      kind: "gridSearch",
      metric,
      bestParams,
      bestScore,
      bestIndex,
      bestModel,
      cvResults,
      predict: (X) => bestModel.predict(X),
      ...(bestModel.classes && { classes: bestModel.classes }),
      ...(bestModel.predictProba && { predictProba: bestModel.predictProba.bind(bestModel) }),
    };
  }

  return {
    task,
    async fit(data) {
      checkDataset(WHERE, data);
      return asOneEvaluation(data, search);
    },
  };
}
