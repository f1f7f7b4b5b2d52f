/** The confusion matrix and curves of one model. */
import { calibrationCurve } from "../../metrics/calibration-curve";
import { precisionRecallCurve } from "../../metrics/precision-recall-curve";
import { rocCurve } from "../../metrics/roc-curve";
import { spreadSample } from "../read/grid";
import type { Entry, Exam } from "./exam";
import { areProbabilities } from "./ranking";
import type { ModelResult } from "./result";

const POINTS = 300;

function thin(values: number[]): number[] {
  return values.length <= POINTS ? values : [...spreadSample(values, POINTS), values.at(-1)!];
}

export function evidenceOf(
  { truth, classes, positive }: Exam,
  { predicted, scores }: Entry,
): Partial<ModelResult> {
  const evidence: Partial<ModelResult> = {};
  if (predicted && classes.length > 0) {
    const position = new Map<unknown, number>(classes.map((label, k) => [label, k]));
    const confusion = classes.map(() => new Array<number>(classes.length + 1).fill(0));
    truth.forEach(
      (label, i) => confusion[position.get(label)!][position.get(predicted[i]) ?? classes.length]++,
    );
    evidence.confusion = confusion;
  }
  const y = truth.map((label) => Number(label === positive));
  if (!scores || !y.includes(0) || !y.includes(1)) return evidence;
  const numbers = scores as number[];
  const { fpr, tpr } = rocCurve(y, numbers);
  const { precision, recall } = precisionRecallCurve(y, numbers, { dropIntermediate: true });
  evidence.roc = { fpr: thin(fpr), tpr: thin(tpr) };
  evidence.precisionRecall = { precision: thin(precision), recall: thin(recall) };
  if (areProbabilities(numbers)) {
    evidence.calibration = calibrationCurve(y, numbers, {
      nBins: y.length < 500 ? 5 : 10,
      strategy: "quantile",
    });
  }
  return evidence;
}
