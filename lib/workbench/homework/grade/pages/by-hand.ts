/** The page for marking by hand, which hand/page/ brings to life. It holds the rubrics and every student's answers. */
import { html, type Html, trusted } from "../../../../core/html";
import { readBundle } from "../../../handout/export/assets";
import { jsonScript } from "../../../handout/render/tree";
import type { Exercise } from "../../../lesson/exercises";
import type { Lesson } from "../../../lesson/lesson";
import { TEACHER_BADGE } from "../../../system/student-folders";
import { answerOf } from "../../hand/answers";
import type { HandMark, Sheet } from "../../hand/marks";
import type { Marked, Results } from "../results";
import { page, proseHtml, questionHtml } from "./layout";

const MOST_MARKERS = 4;

const valuesOf = ({ marks }: Marked): string => [...marks.values()].map(({ values }) => values).join("");

function shareOptions(): Html[] {
  const options = [html`<option value="1/1">全班</option>`];
  for (let count = 2; count <= MOST_MARKERS; count++) {
    for (let n = 1; n <= count; n++)
      options.push(html`<option value="${n}/${count}">${count} 人分工的第 ${n} 份</option>`);
  }
  return options;
}

function sectionOf(lesson: Lesson, exercise: Exercise): Html {
  const { name, handPoints, rubric, solutions } = exercise;
  const code = solutions.map(({ source }) => html`<pre class="given">${source}</pre>`);
  return html`<section class="question" aria-label="${name}" hidden><aside class="guide">
<h2>${name}（满分 ${handPoints}）</h2>${questionHtml(lesson, exercise)}
<h2>参考答案</h2>${rubric.length > 0 ? proseHtml(lesson, rubric) : html`<p class="hint">讲义里没有这道题的文字解答。</p>`}
${code.length > 0 && html`<details><summary class="hint">参考代码</summary>${code}</details>`}
<h2>用过的评语</h2><div class="phrases"></div><p class="hint">写过的每一行评语都会列在这里，点一下就能再用。</p>
<h2>全部答案</h2><div class="map"></div>
</aside><div><p class="hint"><kbd>Enter</kbd> 记下，到下一份待批的 · <kbd>Tab</kbd> 写评语 · <kbd>Shift+Enter</kbd> 评语换行 · <kbd>↑</kbd> <kbd>↓</kbd> 上一份、下一份</p>
<fieldset class="answers"></fieldset></div></section>`;
}

export function byHandPage(
  { lesson, title, exercises, rows }: Results,
  className: string,
  marks: HandMark[],
): string {
  const questions = exercises.filter(({ handPoints }) => handPoints !== undefined);
  const marked = rows.filter(({ isMarkable }) => isMarkable);
  // The record may have other classes' marks too.
  const used = new Set(
    marked.flatMap(({ hand }) => [...hand!.values()].flatMap((one) => [...one.marks, ...one.overruled])),
  );
  const sheet: Sheet = {
    lesson: lesson.course?.origin ?? title,
    className,
    questions: questions.map((one) => ({
      name: one.name,
      answers: marked.map((row) => ({ ...answerOf(row, one), values: valuesOf(row) })),
    })),
    marks: marks.filter((mark) => used.has(mark)),
  };
  const bar = html`<div class="controls"><p>
<label>批改人 <input id="by" maxlength="20" placeholder="你的名字"></label>
<label>我批改 <select id="share">${shareOptions()}</select></label>
<button id="download" type="button">下载批改</button><span id="status" role="status"></span></p>
<p id="unkept" class="trouble" role="alert" hidden>这个浏览器存不下批改：刷新或关闭页面之前，一定要先“下载批改”。</p>
<nav aria-label="题目"></nav></div>`;
  return page(
    `${title} · 人工批改 · ${className}`,
    [
      html`<p class="hint">${trusted(TEACHER_BADGE)}教师用</span> 页面里有评分标准和全班的答案，请不要发给学生。</p>`,
      bar,
      ...questions.map((one) => sectionOf(lesson, one)),
      jsonScript(sheet, "sheet"),
    ],
    { styles: readBundle("live/by-hand.css"), script: readBundle("live/by-hand.js") },
  );
}
