import { writeFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { handNotes, standingsOf, answerOf, strayMarks } from "../../../lib/workbench/homework/hand/answers";
import { readHandMarks, recordText } from "../../../lib/workbench/homework/hand/files";
import { shareOf } from "../../../lib/workbench/homework/hand/marks";
import { Lesson } from "../../../lib/workbench/lesson/lesson";
import { code, Desk, notebookOf, text } from "../handout/notebooks";

const { homework } = new Lesson(notebookOf([text("**练习 1**　为什么？", "exercise", "points:5")]), "");
const [question] = homework;

function work(words: string, more = {}) {
  const row = { name: "张三", number: "01", file: "a.ipynb", digest: words, isMarkable: true, ...more };
  return { ...row, remarks: [], notes: [], answers: new Map(), written: new Map([[question, words]]) };
}

function mark(id: string, points: number | null, row = work("因为"), more = {}) {
  return {
    id,
    ...answerOf(row, question).subject,
    points,
    comment: "",
    by: id,
    at: 0,
    replaces: [],
    ...more,
  };
}

function outcome(row, ...marks) {
  const hand = standingsOf(row, homework, marks);
  return [hand.get(question)!.points, ...handNotes(hand)];
}

test("an answer waits for a mark, and a blank has 0 unless someone gives it more", () => {
  expect(outcome(work("因为"))).toEqual([undefined, "总分未定：练习 1 待人工批改"]);
  expect(outcome(work(""))).toEqual([0]);
  const onPaper = mark("甲", 4, work(""));
  expect(outcome(work(""), onPaper)).toEqual([4]);
  expect(outcome(work("", { name: "李四", number: "02", file: "b.ipynb" }), onPaper)).toEqual([0]);
});

test("an empty box is no 0 if the student wrote words in the code", () => {
  const cells = [
    text("**练习 1**", "exercise", "written"),
    code("let x; // 写在这里", [], "exercise"),
    code("", [], "check"),
  ];
  const { homework } = new Lesson(notebookOf(cells), "");
  const stateOf = (source) =>
    standingsOf({ ...work(""), answers: new Map([[homework[0], source]]) }, homework, []).get(homework[0])!
      .state;
  expect(["let x = 1; // 写在这里", "let x = 1;\n// 因为样本太少"].map(stateOf)).toEqual([
    "blank",
    "unmarked",
  ]);
});

test("two scores count only if they agree, or if someone who saw both has given a third", () => {
  const [a, b] = [mark("甲", 3), mark("乙", 4, undefined, { at: 1e12 })];
  expect(outcome(work("因为"), a, mark("乙", 3))).toEqual([3]);
  expect(outcome(work("因为"), a, b)).toEqual([undefined, "总分未定：练习 1 有分歧（甲 3 分，乙 4 分）"]);
  const settled = mark("师", 3.5, undefined, { replaces: ["甲", "乙"] });
  expect(outcome(work("因为"), a, b, settled)).toEqual([3.5]);
  const afterthought = mark("甲", 1, undefined, { id: "甲2", replaces: ["甲"] });
  expect(outcome(work("因为"), a, b, settled, afterthought)[1]).toContain("师 3.5 分，甲 1 分");
});

test("a mark follows its answer through a new file, a corrected name and other spacing", () => {
  const given = mark("甲", 3, work("因为\n所以"));
  for (const more of [
    { file: "b" },
    { digest: "重交" },
    { name: "张叁", digest: "重交" },
    { name: "", number: "" },
  ])
    expect(outcome(work("因为\n所以", more), given)).toEqual([3]);
  expect(outcome(work("因为\r\n 所以"), given)).toEqual([3]);
});

test("a mark never goes to another student, even one with the same words or the same seat number", () => {
  const given = mark("甲", 3);
  const others = [
    work("因为", { name: "李四", number: "02", digest: "别的" }),
    work("不知道", { name: "王五" }),
  ];
  for (const other of others) expect(outcome(other, given)[1]).toContain("待人工批改");
  expect(strayMarks([given], others, homework)).toContain("1 条批改找不到对应的作业（张三 01）");
});

test("a changed answer keeps its mark and is flagged; a mark out of other points does not count", () => {
  expect(outcome(work("改了"), mark("甲", 3))).toEqual([
    3,
    expect.stringMatching(/^总分未定.*答案在批改后改过/),
  ]);
  expect(outcome(work("改了"), mark("甲", 3), mark("乙", 5, work("改了")))).toEqual([5]);
  expect(outcome(work("因为"), mark("甲", 8, undefined, { outOf: 10 }))).toEqual([
    undefined,
    expect.stringContaining("满分在批改后改过"),
  ]);
});

test("consecutive 学号 are shared out evenly, and every answer is in some share", () => {
  const subjectOf = (more) => answerOf(work("因为", more), question).subject;
  const shares = Array.from({ length: 120 }, (_, i) =>
    shareOf(subjectOf({ number: `20240100${900 + i}` }), 2),
  );
  expect(shares.filter(Boolean)).toHaveLength(60);
  const isInShare = (name, number) => [0, 1, 2].includes(shareOf(subjectOf({ name, number }), 3));
  fc.assert(fc.property(fc.string({ unit: "binary" }), fc.string(), isInShare), { seed: 0 });
});

const desk = new Desk();
const good = recordText("第 1 课", [mark("甲", 3)]);

test.each([
  [good.slice(0, 80), "文件损坏"],
  ["null", "不是从人工批改页下载的"],
  [good.replace('"version": 1', '"version": 2'), "更新版本"],
  [good.replace("第 1 课", "第 2 课"), "它是“第 2 课”的批改"],
  [good.replace(question.id, "another"), "另一份同名作业"],
  [good.replace('"points": 3', '"points": 6'), "第 1 条批改"],
  [good.replace('"points": 3', '"points": "3"'), "第 1 条批改"],
])("a file of marks that cannot be used is refused by name (%#)", (content, why) => {
  writeFileSync(desk.path("坏的.json"), content);
  const read =
    (record, ...files) =>
    () =>
      readHandMarks(
        desk.path(record),
        files.map((one) => desk.path(one)),
        "第 1 课",
        homework,
      );
  expect(read("没有", "坏的.json")).toThrow(new RegExp(`坏的.json：.*${why}`));
  if (!why.includes("同名")) expect(read("坏的.json")).toThrow("请把它移走");
});

test("a mark that is in the record and in two downloads is one mark", () => {
  const files = ["记录", "一", "二"].map((name) => desk.path(name));
  for (const file of files) writeFileSync(file, `\uFEFF${good}`);
  expect(readHandMarks(files[0], files.slice(1), "第 1 课", homework).all).toEqual([mark("甲", 3)]);
});
