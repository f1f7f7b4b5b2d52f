/** The confusion matrix and curves of one model. */
import { calibrationCurve } from "../../metrics/calibration-curve";
import { countAtThresholds } from "../../metrics/threshold-counts";
import type { Entry, Exam } from "./exam";
import { areProbabilities } from "./ranking";
import type { ModelResult } from "./result";

const POINTS = 300;

/** The ROC and P-R curves, at no more than a few hundred of the thresholds. */
function curvesOf(y: number[], scores: number[]): Pick<ModelResult, "roc" | "precisionRecall"> {
  const {
    truePositives: tp,
    falsePositives: fp,
    positives,
    negatives,
  } = countAtThresholds(y, { label: 1, scores });
  // Evenly along the ROC curve, so that a rare class keeps its share of the points.
  const stretch = (k: number): number => Math.floor((POINTS * (tp[k] / positives + fp[k] / negatives)) / 2);
  const kept: number[] = [];
  for (let k = 0; k < tp.length; k++)
    if (k === 0 || k === tp.length - 1 || stretch(k) > stretch(k - 1) || stretch(k + 1) > stretch(k) + 1)
      kept.push(k);
  const recall = [0, ...kept.map((k) => tp[k] / positives)];
  return {
    roc: { fpr: [0, ...kept.map((k) => fp[k] / negatives)], tpr: recall },
    precisionRecall: { precision: [1, ...kept.map((k) => tp[k] / (tp[k] + fp[k]))], recall },
  };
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
  if (!scores) return evidence;
  const y = truth.map((label) => Number(label === positive));
  if (!y.includes(0) || !y.includes(1)) return evidence;
  const numbers = scores as number[];
  Object.assign(evidence, curvesOf(y, numbers));
  if (areProbabilities(numbers)) {
    evidence.calibration = calibrationCurve(y, numbers, {
      nBins: y.length < 500 ? 5 : 10,
      strategy: "quantile",
    });
  }
  return evidence;
}
