import { expect, test } from "vitest";
import { similarGroups } from "../../../lib/workbench/homework/similar/groups";
import { codePieces } from "../../../lib/workbench/homework/similar/pieces";
import { Lesson } from "../../../lib/workbench/lesson/lesson";
import { code, notebookOf, text } from "../handout/notebooks";

const CODE = `function share(label: number) {
  const tally = new Map(); let most = -1;
  for (let i = labels.length - 1; i >= 0; i--) { const y = labels[i]; tally.set(y, (tally.get(y) ?? 0) + 1); }
  tally.forEach((n) => { if (n > most) most = n; });
  const { size } = tally; console.log({ size, most });
  return size === 0 ? NaN : Math.round((1e9 * (tally.get(label) || 0)) / labels.length) / 1e9;
}`;
const DISGUISED = `// 我自己写的
function share(c) {
  let m = new Map()
  var top = -1
  for (let k = labels.length - 1; k >= 0; k--)
  {
    let v: number = labels[k]
    m.set(v, (m.get(v) ?? 0) + 1)
  }
  m.forEach(x => { if (x > top) top = x })
  const { size: kinds } = m; console.log({ size: kinds, most: top })
  return kinds == 0 ? NaN : Math.round(1e9 * (m.get(c) || 0) / labels.length) / 1e9
}`;
const WORDS =
  "好比食堂只问排在最前面的十个人爱吃什么，就定下了全校的菜谱，可是排在前面的都是刚下体育课的，当然个个都说要吃肉。";

function groupsIn(submitted: { code?: string; words?: string; number?: string }[], ...cells) {
  const question = [text("**练习 1**", "exercise", "written"), code("", [], "exercise")];
  const lesson = new Lesson(notebookOf([...cells, ...question]), "");
  const [exercise] = lesson.homework;
  const works = submitted.map(({ code = "", words = "", number }, i) => ({
    name: `${i}`,
    number: number ?? `${i}`,
    answers: new Map([[exercise, code]]),
    written: new Map([[exercise, words]]),
  }));
  return similarGroups(works, lesson).map(({ likenesses }) =>
    likenesses.map(({ part, works }) => `${part} ${works.map(({ name }) => name)}`),
  );
}

test("names, spacing, comments and types do not change a piece of code", () => {
  expect(codePieces(DISGUISED)).toEqual(codePieces(CODE));
  expect(codePieces("(".repeat(50_000)).size).toBe(0);
});

test("disguised copies are found, and those who are linked make one group", () => {
  const words = `我认为，${WORDS.replaceAll("，", " ")}`;
  expect(groupsIn([{ code: CODE }, { words }, {}, { code: DISGUISED, words: WORDS }])).toEqual([
    ["answers 0,3", "written 1,3"],
  ]);
});

test("a short answer, the lesson's own text, what many write, and one student's two files are not", () => {
  const short = {
    code: "const share = (c) => labels.filter((y) => y === c).length / labels.length;",
    words: "因为样本没有代表性。",
  };
  const long = { code: CODE, words: WORDS };
  expect(groupsIn([short, short, {}, {}])).toEqual([]);
  expect(groupsIn([long, long], code(CODE), text(WORDS))).toEqual([]);
  expect(groupsIn(Array(6).fill(long))).toEqual([]);
  expect(groupsIn(Array(2).fill({ ...long, number: "7" }))).toEqual([]);
});
