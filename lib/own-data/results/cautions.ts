/** What a result assumes, and what it must not be taken for. */
import { quote } from "../../core/question";
import { MIN_UNITS } from "../verdict/units";
import type { Exam } from "./exam";
import type { Contender } from "./judge";
import type { Notes } from "./notes";
import type { PredictionsEvaluation } from "./result";
import { listed } from "./sheet";
import { tally } from "./values";

/** With fewer, an interval that is not Wilson's covers less often than it says. */
const ROUGH_BELOW = 30;

function aboutUnits({ group, units, rows }: PredictionsEvaluation): string {
  if (group === undefined) {
    const few = units < MIN_UNITS ? `只有 ${units} 个样本，即使全赢也可能是运气。` : "";
    return `${few}每一行算一个独立的样本。如果几行出自同一个人或同一篇文章，请指定分组，否则区间会偏窄。`;
  }
  const fact = `${rows} 行按${quote(group)}分成 ${units} 组，每组算一个独立的样本`;
  return units < MIN_UNITS
    ? `${fact}。不足 ${MIN_UNITS} 组，即使每组都赢也可能是运气，所以得不出任何结论，这不是平局。如果只关心这几组本身，请把${quote(group)}从分组改为分项。`
    : `${fact}，结论针对的是同类的新组。${units < ROUGH_BELOW ? "组数不多，区间只是近似的。" : ""}`;
}

/** Tells whose intervals and tests allow for a huge error that the test set may have missed. */
export function tellOfHugeErrors(exam: Exam, contenders: Contender[], notes: Notes): void {
  const heavy = contenders.filter(({ reach }) => reach);
  if (heavy.length === 0) return;
  const what = exam.kind === "ratings" ? "数值" : exam.kind === "quantities" ? "误差" : "损失";
  notes.record(
    `${listed(heavy.map(({ name }) => name))}有少数样本的${what}特别大，测试集里这样的样本可能碰巧偏少，` +
      `所以有关的区间和检验都留了余地：假设再多一个${heavy[0].squares ? "误差约为已见最大值两倍" : "与已见最极端者相同"}的样本，取较保守的结果。`,
  );
  notes.tell(
    `特别大的${what}有多常见、能有多大，要更多的测试样本才能确定。` +
      (exam.kind === "quantities"
        ? "要说明一般情况下的误差，可以报告绝对误差的中位数，它不受这几个样本左右。"
        : ""),
  );
}

export function tellCautions(exam: Exam, result: PredictionsEvaluation, notes: Notes): void {
  const { input, metric, models, rows, greaterIsBetter } = result;
  notes.tell(aboutUnits(result));
  if (input === "marks") notes.tell("没有指定真实值，各列按对错计：1 是答对，0 是答错。");
  if (input === "ratings")
    notes.tell(`没有指定真实值，各列按同一个量表上的评分计，越${greaterIsBetter ? "高" : "低"}越好。`);
  if (input === "classes") {
    const sizes = [...tally(exam.truth).values()];
    const [fewest, most] = [Math.min(...sizes), Math.max(...sizes)];
    if (metric === "accuracy" && most >= 3 * fewest) {
      notes.tell(
        `类别不均衡（最多的一类 ${most} 个，最少的 ${fewest} 个），准确率主要反映大类。如果小类更要紧，请改按平衡准确率、F1 或 AUC 下结论；指标要按用途选，不能按结果挑。`,
      );
    }
    if (fewest < ROUGH_BELOW)
      notes.tell(`最少的一类只有 ${fewest} 个样本，准确率以外的指标，区间只是近似的。`);
  }
  const perfect = models.filter(
    ({ metrics }) => metrics.accuracy === 1 || metrics.rocAuc === 1 || metrics.r2! > 0.9999,
  );
  if (perfect.length > 0 && rows >= ROUGH_BELOW) {
    notes.tell(
      `${listed(perfect.map(({ name }) => name))}几乎毫无差错。请确认这些不是训练集上的预测，答案也没有泄漏给模型。`,
    );
  }
  notes.tell(
    "前提是这些样本没有参与训练、调参或挑选模型。结论只针对这一次得到的模型，不包括换随机种子重新训练带来的波动。",
  );
}
