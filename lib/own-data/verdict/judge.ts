import { quantile, range, sum } from "../../core/statistics";
import type { AuditTable } from "../audit/audit-table";
import { gather } from "../audit/column";
import { meanOver } from "./measure";
import type { BaselineComparison, TableVerdict } from "./result";
import { signFlipPValue } from "../../inference/sign-flip";
import { type Baseline, guessAll, type Trial } from "./steps";
import { MIN_UNITS, momentsOf } from "./units";

const LEVEL = 0.05;
/** A model that has learned nothing is nearly the baseline. It is not called worse for this share of its error. */
const NEGLIGIBLE = 0.02;

export type Judgement = Pick<TableVerdict, "verdict" | "reasons"> & { comparison: BaselineComparison };

/** The paired test against a rival's scores. Of the ways to divide the rows, the least favourable counts. */
function compare(
  { measure, guesses, divisions }: Trial,
  name: string,
  scores: number[],
  seed: number,
): BaselineComparison {
  const own = measure.scoresOf(guesses);
  const gains = measure.gainsOf(own, scores);
  const isHeavy = measure.isHeavy(own) || measure.isHeavy(scores);
  const tests = divisions.map(({ name: unit, parts }) => {
    // Gains that cancel must come to exactly 0, and equal ones must be equal.
    const totals = parts.map(
      (part) =>
        Math.fround(sum(part.map((i) => Math.max(0, gains[i])))) -
        Math.fround(sum(part.map((i) => Math.max(0, -gains[i])))),
    );
    const [wins, losses] = [1, -1].map((sign) => totals.filter((total) => sign * total > 0).length);
    return {
      name,
      gain: sum(gains),
      // Flipping signs takes a huge loss to be as likely as a huge win, so it misses one that the test set lacks.
      pValue: Math.max(signFlipPValue(totals, seed), isHeavy ? meanOver(gains, parts, true).pValue : 0),
      unit,
      units: parts.length,
      wins,
      losses,
    };
  });
  return tests.reduce((worst, test) => (test.pValue > worst.pValue ? test : worst));
}

/**
 * Where the test rows lie higher or lower than the training rows, a model can win by erring in that
 * direction, with features that say nothing. So it must also beat the same model without features, set to
 * the right level in hindsight; where there are too few periods to test by, to each period's own level.
 */
async function luckyGuesses(
  table: AuditTable,
  { problem, splits, rows, measure }: Trial,
): Promise<Baseline[]> {
  const { guesses: blind } = await guessAll(problem, [], splits);
  const truths = rows.map((row) => problem.target[row]);
  const moments = momentsOf(table, rows);
  const periods = moments.length > 0 && moments.length < MIN_UNITS ? moments : [range(rows.length)];
  const levelled = [...blind];
  for (const period of periods) {
    if (problem.metric === "meanAbsoluteError") {
      const start = (i: number): number => (problem.previous ? blind[i] : 0);
      const shift = quantile(
        period.map((i) => truths[i] - start(i)),
        0.5,
      );
      for (const i of period) levelled[i] = start(i) + shift;
    } else {
      const weigh = (same: number[]): number =>
        sum(same.map((i) => measure.weights[i])) + 1e-12 * same.length;
      const [best] = [...gather(period, (i) => truths[i]).values()].sort((a, b) => weigh(b) - weigh(a));
      for (const i of period) levelled[i] = truths[best[0]];
    }
  }
  return [
    { name: problem.previous ? "只看上一个值和整体的涨落" : "只猜中测试集的整体水平", guesses: levelled },
    ...(problem.previous ? [{ name: "只从上一个值推算", guesses: blind }] : []),
  ];
}

/** Says "better" only if the model surely beats every guess that uses no feature. */
export async function judge(table: AuditTable, trial: Trial, seed: number): Promise<Judgement> {
  const { problem, rows, measure, baselines } = trial;
  const against = ({ name, guesses }: Baseline) => compare(trial, name, measure.scoresOf(guesses), seed);
  const comparison = against(baselines[0]);
  const { gain, pValue, unit, units, wins, losses } = comparison;
  // Where rows weigh differently, a count of wins would mislead.
  const isCounted = problem.metric !== "balancedAccuracy";
  const isEven = problem.metric === "accuracy" && units === rows.length;
  const tally =
    (isCounted
      ? `在 ${units} ${unit}里，模型赢了 ${wins} 次，输了 ${losses} 次${isEven ? "，" : "；算上每次输赢的多少，"}`
      : `在 ${units} ${unit}上，`) +
    `配对检验的 p ${pValue < 0.001 ? "< 0.001" : `= ${pValue.toFixed(3)}`}。`;
  const answer = (verdict: Judgement["verdict"], why: string): Judgement => ({
    verdict,
    comparison,
    reasons: [tally + why],
  });

  if (units < MIN_UNITS) {
    const advice = table.group
      ? "如果模型只用在已有的这几组上，就不要指定分组列（group）；否则需要更多的组。"
      : "需要更多的测试数据。";
    return answer("undecided", `不足 ${MIN_UNITS} ${unit}，即使全赢也可能只是随机波动。${advice}`);
  }
  if (pValue >= LEVEL) return answer("undecided", "这样的差距可能只是随机波动；这不等于证明了两者一样好。");

  if (gain < 0 && -gain < NEGLIGIBLE * measure.errorOf(baselines[0].guesses)) {
    return answer("undecided", "不过模型只比基线差一点点，两者实际上没有区别。");
  }

  const rivals = gain > 0 ? [...baselines.slice(1), ...(await luckyGuesses(table, trial))].map(against) : [];
  if (problem.metric === "balancedAccuracy") {
    // Against a constant guess the model cannot lose on a rare row, so missing a few would look like certainty.
    const classes = [...gather(rows, (row) => problem.target[row]).values()];
    if (gain < 0 && classes.some((same) => same.length < MIN_UNITS))
      return answer("undecided", "但有的类别在测试集里只有寥寥几个样本，漏掉它们可能只是偶然。");
    if (gain < 0)
      rivals.push(
        compare(
          trial,
          "随便乱猜",
          rows.map(() => 1 / classes.length),
          seed,
        ),
      );
  }
  const tied = rivals.find((rival) => rival.pValue >= LEVEL || rival.gain * gain <= 0);
  if (tied)
    return answer(
      "undecided",
      `但是和另一种不用模型的猜法（${tied.name}）相比，模型就没有明显的${gain > 0 ? "优势" : "劣势"}了。`,
    );
  return answer(gain > 0 ? "better" : "worse", "这样的差距很难用随机波动来解释。");
}
