/** Answers that are right but for the way they are written. */
import { toHalfWidth } from "../../core/column-names";
import type { Cell } from "../read/frame-columns";
import { quote } from "../../core/question";
import { type Exam, rowsWhere } from "./exam";
import { EXAMPLES, type Notes } from "./notes";
import type { EvaluatePredictionsOptions } from "./options";
import { count, isNumber, itemsOf, mapTexts, tally, valueOf } from "./values";

type Match = NonNullable<EvaluatePredictionsOptions["match"]>;

/** Without case, width, spaces, and the punctuation around it. Signs stay: −3 is not 3, and C++ is not C. */
function loosen(text: string): Cell {
  const bare = toHalfWidth(text)
    .toLowerCase()
    .replace(/^[\s"'“‘([{【「《*`$]+/, "")
    .replace(/(?<![\s"'”’)\]}】」》*`$.,;:!?。、])[\s"'”’)\]}】」》*`$.,;:!?。、]+$/, "");
  const value = valueOf(bare);
  return typeof value === "string" ? value.replace(/\s/g, "") : (value ?? text);
}

/** The letter after the last 答案 or "answer", or else the only letter that stands alone. */
function optionIn(text: string): Cell {
  const plain = toHalfWidth(text);
  const bare = String(loosen(text));
  if (/^[a-j]$/.test(bare)) return bare.toUpperCase();
  const announced = [
    ...plain.matchAll(
      /(?:答案|故选|应选|[Aa]nswer|ANSWER)(?: is|[是为选项\W]){0,8}?([A-J])(?![A-Za-z])(?!\s*[或和、/]\s*[A-J])/g,
    ),
  ];
  const alone = new Set(plain.match(/(?<![A-Za-z])[A-J](?![A-Za-z0-9+#-]| [a-z])/g));
  return announced.at(-1)?.[1] ?? (alone.size === 1 ? [...alone][0] : text);
}

function lastNumberIn(text: string): Cell {
  const numbers = toHalfWidth(text).match(/(?:(?<!\w)[-−])?\d+(?:,\d{3})*(?:\.\d+)?(?:\/\d+|%)?/g);
  return numbers ? valueOf(numbers.at(-1)!) : text;
}

const RULES: Record<Match, { label: string; read: (text: string) => Cell }> = {
  exact: { label: "按原样比较，写法不同就算错", read: (text) => text },
  loose: { label: "不计大小写、全半角、空格和首尾的标点", read: loosen },
  option: { label: "取出选项字母再比较", read: optionIn },
  number: { label: "取出最后一个数再比较", read: lastNumberIn },
  contains: { label: "回答里含有真实值就算对（同时提到别的类别的不算）", read: loosen },
  anyOf: { label: "真实值是几个可接受的答案，答出其中之一就算对", read: loosen },
};

/** The rules that suit these right answers. */
function rulesFor(truth: Cell[]): Match[] {
  const answers = [...tally(truth).keys()];
  const mostly = (holds: (answer: string | number) => boolean): boolean =>
    count(answers, holds) >= 0.75 * answers.length;
  const rules: Match[] = ["loose"];
  if (mostly((answer) => !isNumber(answer) && /^[A-J]$/.test(String(optionIn(answer))))) rules.push("option");
  if (mostly((answer) => isNumber(answer) || /(?:####|答案.?)\s*[-\d.,]+。?$/.test(answer)))
    rules.push("number");
  if (rules.length === 1 && !answers.some(isNumber)) rules.push("contains");
  if (answers.some(itemsOf)) rules.push("anyOf");
  return rules;
}

/** Whether an answer names the right one. Of a few classes it must name no other: 不满意 does not name 满意. */
function namesOnly(truth: Cell[]): (answer: string, right: string) => boolean {
  const classes = [...tally(truth).keys()].map(String);
  const known = new Set(classes);
  const rivals = classes.length <= Math.min(20, truth.length / 4) ? classes : [];
  return (answer, right) =>
    answer.includes(right) &&
    !known.has(answer) &&
    !rivals.some((rival) => !right.includes(rival) && answer.includes(rival));
}

/** The exam with each answer as a rule reads it. What matched as written still does. */
function readBy(match: Match, exam: Exam): Exam {
  const { read } = RULES[match];
  const truth = mapTexts(exam.truth, read);
  const names = namesOnly(truth);
  function isAccepted(value: Cell, i: number): boolean {
    if (match === "anyOf")
      return value !== null && mapTexts(itemsOf(exam.truth[i]) ?? [], read).includes(value);
    return match === "contains" && typeof value === "string" && names(value, String(truth[i]));
  }
  const entries = exam.entries.map((entry) => ({
    ...entry,
    predicted:
      entry.predicted &&
      mapTexts(entry.predicted, read).map((value, i) => (isAccepted(value, i) ? truth[i] : value)),
  }));
  return { ...exam, truth, entries };
}

/** Applies `match`. Without it, asks where some rule would turn a wrong answer into a right one. */
export function matchAnswers(exam: Exam, match: Match | undefined, notes: Notes): Exam {
  if (match) {
    notes.record(`判断对错时，${RULES[match].label}。`);
    return readBy(match, exam);
  }
  const columns = [exam.truth, ...exam.entries.map(({ predicted }) => predicted ?? [])];
  if (!columns.some((values) => values.some((value) => typeof value === "string"))) return exam;

  const trials = rulesFor(exam.truth).map((rule) => {
    const { truth, entries } = readBy(rule, exam);
    const gained = entries.map(({ predicted = [] }, k) =>
      rowsWhere(exam, (i) => predicted[i] === truth[i] && exam.entries[k].predicted![i] !== exam.truth[i]),
    );
    return { rule, gained, total: gained.flat().length };
  });
  const useful = trials.filter(({ total }, k) => total > (k === 0 ? 0 : trials[0].total));
  if (useful.length === 0) return exam;

  const { gained } = useful.reduce((best, trial) => (trial.total > best.total ? trial : best));
  const affected = exam.entries.filter((_, k) => useful.some((trial) => trial.gained[k].length > 0));
  const counts = exam.entries.flatMap(({ name }, k) =>
    gained[k].length > 0 ? [`${quote(name)}有 ${gained[k].length} 个`] : [],
  );
  const examples = exam.entries.flatMap(({ name, predicted }, k) =>
    gained[k]
      .slice(0, Math.ceil(EXAMPLES / counts.length))
      .map(
        (i) =>
          `${exam.sheet.spot(i)}：真实值是${quote(exam.truth[i])}，${quote(name)}答${quote(predicted![i])}`,
      ),
  );
  const choices = [...useful.map(({ rule }) => rule), "exact" as const].map((value) => ({
    label: RULES[value].label,
    value,
  }));
  notes.ask(
    {
      option: "match",
      text: `有些回答和真实值似乎只是写法不同（${counts.join("，")}）。怎样判断对错？`,
      choices,
      examples,
    },
    affected,
  );
  return exam;
}
