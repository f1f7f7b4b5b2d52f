/** The instructor's summary of a class. It has all that the hidden checks said. */
import { type Content, html } from "../../../../core/html";
import type { Exercise } from "../../../lesson/exercises";
import { commentLines, isInDoubt, scoresText } from "../../hand/marks";
import { claimName } from "../hidden";
import { fullMarksOf, handTallyOf, isFinal, type Marked, notesOf, type Results } from "../results";
import { tallyOf, totalOf, worthOf } from "../results";
import { byline, page, paragraph, questionHtml, table } from "./layout";
import { SIMILAR_STYLES, similarHtml } from "./similar";

type NameOf = (row: Marked) => Content;

const UNREACHED = "没有运行到这一项";

function countsOf(results: Results, exercise: Exercise): Content[] {
  const marked = results.rows.filter(({ isMarkable }) => isMarkable);
  const points = marked.flatMap(({ marks }) => marks.get(exercise)?.points ?? []);
  const full = points.filter((one) => one === worthOf(results, exercise)).length;
  const none = points.filter((one) => one === 0).length;
  return [exercise.name, full, points.length - full - none, none, marked.length - points.length];
}

function checksHtml(results: Results, exercise: Exercise, nameOf: NameOf): Content {
  const rows = results.rows.filter(({ marks }) => marks.has(exercise));
  const inHidden: Content[][] = [];
  const lines = results.expected.get(exercise)!.flatMap((claims, cell) =>
    claims.map(({ text }, i) => {
      const reasons = rows.flatMap((row) => {
        const { claims, error } = row.marks.get(exercise)!.checks[cell];
        if (claims[i]?.holds) return [];
        const unreached = `${UNREACHED}${error ? `（${error.ename}: ${error.evalue}）` : ""}。`;
        const reason = (claims[i] ? (claims[i].otherwise ?? "").split("提示：")[0] : unreached).slice(
          0,
          1000,
        );
        if (exercise.checks[cell].hiddenAs)
          inHidden.push([nameOf(row), claimName(results, exercise, cell, i, ""), reason]);
        return reason;
      });
      const count = (reason: string) => reasons.filter((one) => one === reason).length;
      // A wrong value says more than a check that was not reached.
      const rank = (reason: string) => (reason.startsWith(UNREACHED) ? 0 : count(reason));
      const [commonest] = reasons.filter(Boolean).sort((a, b) => rank(b) - rank(a));
      const name = claimName(results, exercise, cell, i, text);
      return [name, reasons.length, commonest ? `${count(commonest)} 份：${commonest.slice(0, 200)}` : ""];
    }),
  );
  return [
    html`<h3>${exercise.name}：${rows.length} 份作答</h3>`,
    table(["检查", "未通过", "最常见的情况"], lines),
    inHidden.length > 0 &&
      html`<details><summary>谁没有通过隐藏的检查</summary>${table(["学生", "检查", "情况"], inHidden)}</details>`,
  ];
}

/** What is open, and each score that one marker gave in place of another's. */
function handHtml(results: Results, nameOf: NameOf, address: string): Content {
  const all = results.rows.flatMap((row) =>
    [...(row.hand ?? [])].map(([{ name }, standing]) => ({ row, name, ...standing })),
  );
  if (all.length === 0) return "";
  const open = all
    .filter(isInDoubt)
    .map(({ row, name, state, marks }) => [
      nameOf(row),
      name,
      state === "disputed" ? "有分歧" : "答案或满分改过了",
      scoresText(marks),
    ]);
  const settled = all.flatMap(({ row, name, state, points, marks, overruled }) => {
    const others = overruled.filter((old) => old.points !== points && !marks.some(({ by }) => by === old.by));
    return state === "marked" && scoresText(others)
      ? [[nameOf(row), name, scoresText(others), scoresText(marks)]]
      : [];
  });
  return [
    html`<h2>人工批改</h2><p>${results.rows.every(isFinal) ? "如果要改分，可以" : "请"}在<a href="${address}">人工批改页</a>里给分、裁定分歧，下载批改，再用 --marks 合并。</p>`,
    open.length > 0 && table(["学生", "题目", "情况", "已给的分数"], open),
    settled.length > 0 && [html`<h3>改判过的分数</h3>`, table(["学生", "题目", "原来", "现在"], settled)],
  ];
}

function writtenHtml({ lesson, rows }: Results, exercise: Exercise, nameOf: NameOf): Content {
  const lines = rows
    .filter(({ isMarkable }) => isMarkable)
    .map((row) => {
      const { points, marks } = row.hand!.get(exercise)!;
      return [nameOf(row), row.written.get(exercise) ?? "（未作答）", points, commentLines(marks).join("\n")];
    });
  return [
    html`<h3>${exercise.name}</h3>`,
    questionHtml(lesson, exercise),
    table(["学生", "回答", "得分", "评语"], lines),
  ];
}

/** `linkTo` gives the address of a row's feedback page, and `byHand` is that of the page for marking by hand. */
export function summaryPage(
  results: Results,
  linkTo: (row: Marked) => string | undefined,
  byHand: string,
): string {
  const { exercises, expected, rows, setAside } = results;
  const marked = rows.filter(({ isMarkable }) => isMarkable);
  const mean = marked.reduce((sum, row) => sum + totalOf(row), 0) / marked.length;
  const isDone = marked.every(isFinal);
  const link = (row: Marked, text: string) =>
    linkTo(row) ? html`<a href="${linkTo(row)}">${text}</a>` : text;
  const nameOf = (row: Marked) => link(row, `${row.name} ${row.number}`.trim() || row.file);
  const checked = exercises.filter((exercise) => expected.has(exercise));
  const written = exercises.filter(({ writtenBelow }) => writtenBelow);
  const average = `满分 ${fullMarksOf(results)}，${isDone ? "" : "目前"}平均 ${mean.toFixed(1)} 分。`;
  const parts = [
    paragraph(tallyOf(results) + (marked.length > 0 ? average : "")),
    paragraph(handTallyOf(results), isDone ? "" : "trouble"),
    checked.length > 0 &&
      table(
        ["自动批改", "得满分的份数", "部分得分", "零分", "未作答"],
        checked.map((one) => countsOf(results, one)),
      ),
    handHtml(results, nameOf, byHand),
    checked.length > 0 && html`<h2>哪些检查没有通过</h2>`,
    ...checked.map((exercise) => checksHtml(results, exercise, nameOf)),
    html`<h2>每份作业</h2>`,
    table(
      ["文件", "姓名", "学号", "总分", "备注"],
      rows.map((row) => [
        row.file && link(row, row.file),
        row.name,
        row.number,
        row.isMarkable ? totalOf(row) : "",
        notesOf(row).join("；"),
      ]),
    ),
    setAside.length > 0 &&
      html`<details><summary>不是作业的 ${setAside.length} 个文件</summary>${table(
        ["文件", "原因"],
        setAside.map(({ file, why }) => [file, why]),
      )}</details>`,
    ...similarHtml(results, nameOf),
    written.length > 0 && html`<h2>文字回答</h2>`,
    ...written.map((exercise) => writtenHtml(results, exercise, nameOf)),
  ];
  return page(`${results.title} · 作业汇总`, [byline(results.lesson), ...parts], { styles: SIMILAR_STYLES });
}
