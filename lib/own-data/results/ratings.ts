/** Ratings can be compared only on one scale, and only the user knows which scales they were given on. */
import { describe, InputError } from "../../core/errors";
import { DataError, quote } from "../../core/question";
import type { Entry, Exam } from "./exam";
import { compare, decide, unitsOf } from "./judge";
import { MEASURES } from "./measures";
import type { Notes } from "./notes";
import { type EvaluatePredictionsOptions, WHERE } from "./options";
import { count, isNumber } from "./values";

type Scale = readonly [low: number, high: number];
type Scales = Record<string, Scale>;

/** The usual full marks. A loss or a time has none, but may be a share in one file and a percentage in another. */
const TOPS = { ratings: [1, 5, 10, 100], losses: [1, 100] };

const inWords = ([low, high]: Scale): string => `${low}～${high}`;

function spanOf({ predicted }: Entry): Scale {
  const given = predicted!.filter(isNumber);
  return [
    given.reduce((a, b) => Math.min(a, b), Infinity),
    given.reduce((a, b) => Math.max(a, b), -Infinity),
  ];
}

const widestOf = (scales: Scale[]): Scale => scales.reduce((a, b) => (b[1] - b[0] > a[1] - a[0] ? b : a));

/** The ratings on the widest of the scales. One that is still missing becomes the worst of all. */
function onOneScale(exam: Exam, scales: Scales): Exam {
  const entries = exam.entries.map((entry) => {
    if (!Object.hasOwn(scales, entry.name)) return entry;
    const [[low, high], [bottom, top]] = [scales[entry.name], widestOf(Object.values(scales))];
    const convert = (rating: number): number => bottom + ((rating - low) * (top - bottom)) / (high - low);
    return { ...entry, predicted: entry.predicted!.map((one) => (isNumber(one) ? convert(one) : one)) };
  });
  const spans = entries.map(spanOf).flat().filter(isNumber);
  const worst = exam.areLosses ? Math.max(...spans) : Math.min(...spans);
  const fill = (entry: Entry): Entry => ({
    ...entry,
    predicted: entry.predicted!.map((one) => one ?? worst),
  });
  return { ...exam, entries: entries.map(fill) };
}

function verdictOn(exam: Exam, scales: Scales): string {
  const one = onOneScale(exam, scales);
  const [a, b] = one.entries.map((entry) => ({ name: entry.name, ...MEASURES.mean(one, entry)! }));
  const comparison = compare("mean", a, b, unitsOf(one), 0);
  decide([comparison], true, new Set());
  return comparison.verdict;
}

/**
 * Asks where one model's ratings fit a smaller scale that another's far exceed. It may merely be worse. So unless
 * the scales are tenfold apart, it asks only if the verdict would be another on the smaller scale.
 */
function doubtScales(exam: Exam): void {
  const models = exam.entries.flatMap((entry) => {
    const [least, most] = spanOf(entry);
    const top = TOPS[exam.areLosses ? "losses" : "ratings"].find((full) => most <= full);
    return top && least >= 0 && least < most ? [{ entry, least, most, top }] : [];
  });
  const [leader] = [...models].sort((a, b) => b.most - a.most);
  const isFarBelow = ({ most, top }: typeof leader): boolean =>
    top < leader.top &&
    leader.most / most >= Math.sqrt(leader.top / top) &&
    count(leader.entry.predicted!, (rating) => Number(rating) > top) > exam.truth.length / 4;
  const smaller = models.filter(isFarBelow);
  if (smaller.length === 0) return;

  // Marks out of 5 or 10 may begin at 1 or at 0.
  const [fromOne, fromZero] = [1, 0].map((start): Scales => {
    const scales = exam.entries.map((entry) => {
      const { top } = smaller.find((one) => one.entry === entry) ?? leader;
      return [entry.name, [(top === 5 || top === 10) && spanOf(entry)[0] >= 1 ? start : 0, top]];
    });
    return Object.fromEntries(scales);
  });
  const readings = JSON.stringify(fromOne) === JSON.stringify(fromZero) ? [fromZero] : [fromOne, fromZero];
  const doubted = smaller.find(({ entry, top }) => {
    const pair = { ...exam, entries: [leader.entry, entry] };
    return (
      leader.top >= 10 * top || readings.some((scales) => verdictOn(pair, scales) !== verdictOn(pair, {}))
    );
  });
  if (!doubted) return;

  const [low, high] = [doubted.entry.name, leader.entry.name];
  const text = `${quote(low)}的评分都不超过 ${doubted.top}，${quote(high)}的却高得多。各模型用的是同一个量表吗？`;
  const choiceOf = (value: Scales) => {
    const each = [...smaller, leader].map(
      ({ entry: { name } }) => `${quote(name)}是 ${inWords(value[name])}`,
    );
    return { label: `不是：${each.join("，")}，换算之后再比`, value };
  };
  throw new DataError(
    WHERE,
    `no rating of "${low}" is above ${doubted.top}, but those of "${high}" reach ${leader.most}. ` +
      `Pass { scales: ${JSON.stringify(readings[0])} } or the like, or { scales: {} } if they share one scale.`,
    text,
    {
      option: "scales",
      text,
      choices: [...readings.map(choiceOf), { label: "是同一个量表，直接比较", value: {} }],
      examples: ["如果是别的量表，请先在文件里换算成同一个。"],
    },
  );
}

function checkScales({ entries }: Exam, scales: Scales): void {
  for (const entry of entries) {
    const [scale, [least, most]] = [scales[entry.name], spanOf(entry)];
    if (!Array.isArray(scale) || scale.length !== 2 || !scale.every(isNumber) || scale[0] >= scale[1]) {
      const advice = "Give every model its lowest and highest possible rating, such as [1, 5].";
      throw new InputError(WHERE, `scales has ${describe(scale)} for "${entry.name}". ${advice}`);
    }
    if (least >= scale[0] && most <= scale[1]) continue;
    throw new DataError(
      WHERE,
      `the ratings of "${entry.name}" run from ${least} to ${most}, beyond its ${describe(scale)} in scales. Correct one or the other.`,
      `${quote(entry.name)}的评分在 ${inWords([least, most])}，超出了所选的量表。请核对评分和量表。`,
    );
  }
}

/** Applies `scales`. Without it, asks if the models seem to have been rated on different ones. */
export function settleScales(exam: Exam, { scales }: EvaluatePredictionsOptions, notes: Notes): Exam {
  if (!scales) doubtScales(exam);
  if (!scales || Object.keys(scales).length === 0) return onOneScale(exam, {});
  checkScales(exam, scales);
  const own = exam.entries.map(({ name }) => [name, scales[name]] as const);
  const each = own.map(([name, scale]) => `${quote(name)}为 ${inWords(scale)}`);
  const widest = widestOf(own.map(([, scale]) => scale));
  notes.record(`各模型的量表（${each.join("，")}）已线性换算到 ${inWords(widest)}。`);
  return onOneScale(exam, Object.fromEntries(own));
}
