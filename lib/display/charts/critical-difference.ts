import { describe, InputError } from "../../core/errors";
import { checkOptions } from "../../core/options";
import { range } from "../../core/statistics";
import type { Attributes, Figure } from "../plot";
import { assemble } from "./chart";
import { COLORS } from "./colors";

const WHERE = "criticalDifferenceChart";
const COLOR = "#7A5CC6";

export interface CriticalDifferenceChartOptions {
  /** The finding, as a sentence. */
  title: string;
  /** The learners, in the order of `meanRanks`. */
  names: readonly string[];
  /** These two are as `friedmanTest` gives them. */
  meanRanks: readonly number[];
  criticalDifference: number;
}

function check({ names, meanRanks, criticalDifference }: CriticalDifferenceChartOptions): void {
  if (!Array.isArray(names) || names.length < 2) {
    throw new InputError(WHERE, `names is ${describe(names)}. Name 2 or more learners.`);
  }
  const k = names.length;
  const isRank = (rank: number): boolean => Number.isFinite(rank) && rank >= 1 && rank <= k;
  if (!Array.isArray(meanRanks) || meanRanks.length !== k || !meanRanks.every(isRank)) {
    throw new InputError(WHERE, `meanRanks is ${describe(meanRanks)}. Give ${k} ranks between 1 and ${k}.`);
  }
  if (!Number.isFinite(criticalDifference) || criticalDifference <= 0) {
    const given = describe(criticalDifference);
    throw new InputError(WHERE, `criticalDifference is ${given}. Use the one that friedmanTest gives.`);
  }
}

/** The longest runs of ascending `ranks` in which no two differ significantly, each as its first and last. */
function tiedRuns(ranks: number[], criticalDifference: number): number[][] {
  const lasts = ranks.map((own) => ranks.filter((other) => other - own <= criticalDifference).length - 1);
  return lasts.flatMap((last, first) => (last > first && last !== lasts[first - 1] ? [[first, last]] : []));
}

/**
 * The critical-difference diagram, best learner first. As in 周志华《机器学习》, each mean rank is the middle of
 * a segment one critical difference long, so two learners differ significantly if their segments do not meet.
 * Below, as in Demšar (2006), a thick bar joins each run of learners that cannot be told apart.
 *
 * @example
 * const names = ["甲", "乙", "丙"];
 * plot(criticalDifferenceChart({ title: "甲胜过丙", names, meanRanks: [1, 2.125, 2.875], criticalDifference: 1.657 }));
 */
export function criticalDifferenceChart(options: CriticalDifferenceChartOptions): Figure {
  checkOptions(WHERE, options, ["title", "names", "meanRanks", "criticalDifference"]);
  check(options);
  const { title, meanRanks, criticalDifference } = options;
  const k = meanRanks.length;
  const order = range(k).sort((a, b) => meanRanks[a] - meanRanks[b]);
  const [names, ranks] = [order.map((j) => String(options.names[j])), order.map((j) => meanRanks[j])];
  const runs = tiedRuns(ranks, criticalDifference);
  const rowOfRun = (i: number): number => k + 0.45 * i;
  const bottom = runs.length > 0 ? rowOfRun(runs.length - 1) : k - 1;
  const half = criticalDifference / 2;

  const line = (x: number[], y: number[], style: Attributes): Attributes => {
    return { type: "scatter", mode: "lines", x, y, line: style, hoverinfo: "skip" };
  };
  const drops = ranks.flatMap((rank, row) => {
    const rows = runs.flatMap(([first, last], i) => (first <= row && row <= last ? [rowOfRun(i)] : []));
    const style = { color: COLORS.muted, width: 1, dash: "dot" };
    return rows.length > 0 ? [line([rank, rank], [row, Math.max(...rows)], style)] : [];
  });
  const bars = runs.map(([first, last], i) =>
    line([ranks[first] - 0.04, ranks[last] + 0.04], [rowOfRun(i), rowOfRun(i)], {
      color: COLORS.truth,
      width: 6,
    }),
  );
  const learners = {
    type: "scatter",
    mode: "markers+text",
    x: ranks,
    y: range(k),
    text: ranks.map((rank) => String(Number(rank.toFixed(3)))),
    textposition: "top center",
    marker: { size: 13, color: COLOR },
    error_x: { type: "constant", value: half, color: COLOR, thickness: 2.5, width: 6 },
    hovertemplate: "平均序值：%{text}<extra></extra>",
  };

  const [tickvals, ticktext] = [range(k), [...names]];
  if (runs.length > 0) {
    tickvals.push((k + bottom) / 2);
    ticktext.push("分不出高下");
  }
  const layout = {
    height: Math.round(130 + 44 * (bottom + 0.5)),
    xaxis: {
      range: [Math.min(1, ranks[0] - half) - 0.15, Math.max(k, ranks[k - 1] + half) + 0.15],
      tickvals: range(1, k + 1),
    },
    yaxis: { range: [bottom + 0.5, -0.8], tickvals, ticktext, showgrid: false, ticks: "", showline: false },
  };
  const summary = [
    names.map((name, row) => `${name} ${learners.text[row]}`).join("，"),
    ...runs.map(([first, last]) => `${names.slice(first, last + 1).join("、")}分不出高下`),
  ];
  const xLabel = `平均序值，越小越好（线段长 CD = ${criticalDifference.toFixed(3)}）`;
  return assemble(
    { title, xLabel },
    { kind: "临界差图", data: [...drops, ...bars, learners], layout, summary },
  );
}
