/** A student's page of feedback. It has no solution or rubric, and nothing of any other student. */
import { stripVTControlCharacters } from "node:util";
import type { Claim } from "../../../../core/host";
import { type Content, html, type Html } from "../../../../core/html";
import type { Exercise } from "../../../lesson/exercises";
import { commentLines, isSettled } from "../../hand/marks";
import { claimName } from "../hidden";
import { fullMarksOf, isFinal, type Marked, type Results, totalOf, troubleOf, worthOf } from "../results";
import { byline, page, paragraph, questionHtml } from "./layout";

function claimHtml(name: string, { holds, otherwise, points = 1 }: Claim): Html {
  const mark = html`<strong class="evalbook-mark">${holds ? "✓" : "✗"}</strong>`;
  const words = [
    name,
    points !== 1 && `（${points} 分）`,
    otherwise && html`<br>${otherwise.slice(0, 1000)}`,
  ];
  return html`<div class="evalbook-claim evalbook-${holds ? "holds" : "fails"}">${mark} <span>${words}</span></div>`;
}

function checksHtml(results: Results, row: Marked, exercise: Exercise): Content {
  const mark = row.marks.get(exercise);
  if (!mark) return "";
  if (mark.error)
    return html`<pre class="terminal error">${stripVTControlCharacters(mark.error.traceback.join("\n"))}</pre>`;
  const expected = results.expected.get(exercise)!;
  const claims = mark.checks.map(({ claims }, cell) => {
    const unreached = expected[cell]
      .slice(claims.length)
      .map((claim) => ({ ...claim, holds: false, otherwise: "没有运行到这一项。" }));
    return [...claims.slice(0, 100), ...unreached].map((claim, i) =>
      claimHtml(claimName(results, exercise, cell, i, claim.text), claim),
    );
  });
  const isCutShort = mark.cut ?? mark.checks.some(({ error }) => error);
  return [
    mark.values && paragraph(mark.values),
    isCutShort && paragraph(troubleOf(mark)!, "trouble"),
    claims,
  ];
}

function exerciseHtml(results: Results, row: Marked, exercise: Exercise): Content {
  const [source, written, hand] = [
    row.answers.get(exercise),
    row.written.get(exercise),
    row.hand?.get(exercise),
  ];
  const isChecked = results.expected.has(exercise);
  const isMarked = hand !== undefined && isSettled(hand);
  const byHand = isMarked
    ? `${hand.points} / ${exercise.handPoints} 分`
    : `共 ${exercise.handPoints} 分，等老师批改`;
  const points = [
    isChecked &&
      `${hand ? "代码 " : ""}${row.marks.get(exercise)?.points ?? 0} / ${worthOf(results, exercise)} 分`,
    hand && `${isChecked ? "文字 " : ""}${exercise.handPoints === 0 ? "不计分" : byHand}`,
  ];
  const comment = isMarked ? commentLines(hand.marks).join("\n") : "";
  const notes = row.notes.filter((note) => note.startsWith(`${exercise.name}：`));
  return [
    html`<h2>${exercise.name}（${points.filter(Boolean).join("；")}）</h2>`,
    questionHtml(results.lesson, exercise),
    source !== undefined && html`<pre class="given"><code>${source}</code></pre>`,
    notes.map((note) => paragraph(note.slice(exercise.name.length + 1), "trouble")),
    checksHtml(results, row, exercise),
    written && [paragraph("文字回答："), paragraph(written, "given")],
    comment &&
      html`<aside class="box"><p><strong>评语</strong></p><p style="white-space:pre-wrap">${comment}</p></aside>`,
  ];
}

/** It leaves out the remarks and the file's name, which may name other students. */
export function feedbackPage(results: Results, row: Marked): string {
  const who = [row.name, row.number].filter(Boolean).join("　");
  const total = isFinal(row)
    ? `总分：${totalOf(row)} / ${fullMarksOf(results)} 分`
    : `总分未定：还有题目等老师批改。自动批改：${totalOf({ ...row, hand: undefined })} / ${worthOf(results)} 分`;
  const body = row.isMarkable
    ? [
        html`<p><strong>${total}</strong></p>`,
        ...results.exercises.map((one) => exerciseHtml(results, row, one)),
      ]
    : [paragraph(row.notes.at(-1)!, "trouble")];
  return page(`${results.title} · 作业反馈`, [byline(results.lesson), paragraph(who), ...body]);
}
