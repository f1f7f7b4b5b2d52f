/** The feedback page for a student, and the summary for the instructor. Neither has a script, or a solution. */
import { stripVTControlCharacters } from "node:util";
import type { Claim } from "../../../core/host";
import { type Content, html, type Html, trusted } from "../../../core/html";
import { mathsStyles, readBundle } from "../../handout/export/assets";
import { serialize } from "../../handout/render/tree";
import { renderMarkdown } from "../../handout/render/markdown";
import { mathsNotices } from "../../handout/export/notices";
import type { Exercise } from "../../lesson/exercises";
import { type Marked, notesOf, type Results, tallyOf, totalOf, troubleOf, worthOf } from "./results";

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:";
const STYLES =
  ".given{padding:.6em .9em;border-radius:6px;background:var(--tint);white-space:pre-wrap}.trouble{color:var(--red)}";

function page(title: string, parts: Content[]): string {
  const main = String(html`${parts.map((part) => [part, "\n"])}`);
  return String(html`<!doctype html>
<html lang="zh-CN">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${title}</title>
<style>${trusted(`${mathsStyles(main)}\n${readBundle("handout.css")}${STYLES}`)}</style>
<main><h1>${title}</h1>
${trusted(main)}</main>${mathsNotices(main)}
</html>
`);
}

const paragraph = (text: string, className = ""): Html => html`<p class="${className}">${text}</p>`;

/** A column of numbers is set to the right. */
function table(heads: string[], rows: Content[][]): Html {
  const kind = (i: number) => (rows.some((row) => typeof row[i] === "number") ? "number" : "prose");
  const line = (tag: string, cells: Content[]) =>
    html`<tr>${cells.map((cell, i) => html`<${tag} class="evalbook-${kind(i)}">${cell}</${tag}>`)}</tr>`;
  const body = rows.map((row) => line("td", row));
  return html`<div class="evalbook-table"><table><thead>${line("th", heads)}</thead><tbody>${body}</tbody></table></div>`;
}

const questions = new WeakMap<Exercise, Html>();

function questionHtml(exercise: Exercise): Html {
  const highlight = (code: string) => html`<pre class="given">${code}</pre>`;
  const context = {
    readImage: () => undefined,
    highlight,
    macros: {},
    nextLabel: (kind: string) => kind,
    warn() {},
  };
  if (!questions.has(exercise)) {
    const texts = exercise.cells.filter(({ type }) => type === "markdown");
    const prose = texts.map(({ source }) =>
      serialize(renderMarkdown(source.replace(/^\s*\*\*练习[^*]*\*\*\s*/, ""), context)),
    );
    questions.set(exercise, html`<div class="prose">${prose}</div>`);
  }
  return questions.get(exercise)!;
}

function claimHtml({ text, holds, otherwise }: Claim, isHidden: boolean): Html {
  const mark = html`<strong class="evalbook-mark">${holds ? "✓" : "✗"}</strong>`;
  const words = [text, isHidden && "（隐藏的检查）", otherwise && html`<br>${otherwise.slice(0, 1000)}`];
  return html`<div class="evalbook-claim evalbook-${holds ? "holds" : "fails"}">${mark} <span>${words}</span></div>`;
}

function exerciseHtml(results: Results, row: Marked, exercise: Exercise): Html[] {
  const [source, mark, expected] = [
    row.answers.get(exercise),
    row.marks.get(exercise),
    results.expected.get(exercise),
  ];
  const points = expected ? `${mark?.points ?? 0} / ${worthOf(results, exercise)} 分` : "由老师批改";
  const parts = [html`<h2>${exercise.name}（${points}）</h2>`, questionHtml(exercise)];
  if (source !== undefined) parts.push(html`<pre class="given"><code>${source}</code></pre>`);
  const notes = row.notes.filter((note) => note.startsWith(`${exercise.name}：`));
  parts.push(...notes.map((note) => paragraph(note.slice(exercise.name.length + 1), "trouble")));
  if (mark?.error) {
    parts.push(
      html`<pre class="terminal error">${stripVTControlCharacters(mark.error.traceback.join("\n"))}</pre>`,
    );
  } else if (mark) {
    if (mark.cut ?? mark.checks.some(({ error }) => error))
      parts.push(paragraph(troubleOf(mark)!, "trouble"));
    mark.checks.forEach(({ claims }, i) => {
      const unreached = expected![i]
        .slice(claims.length)
        .map(({ text }) => ({ text, holds: false, otherwise: "没有运行到这一项。" }));
      parts.push(
        ...[...claims.slice(0, 100), ...unreached].map((claim) =>
          claimHtml(claim, Boolean(exercise.checks[i].hiddenAs)),
        ),
      );
    });
  }
  if (exercise.writtenBelow) {
    const written = row.written.get(exercise);
    if (written) parts.push(paragraph("文字回答："), paragraph(written, "given"));
  }
  return parts;
}

/** It names no other student, and so leaves out the remarks and the file's name. */
export function feedbackPage(results: Results, row: Marked): string {
  const who = [row.name, row.number].filter(Boolean).join("　");
  const body = row.isMarkable
    ? [
        html`<p><strong>自动批改：${totalOf(row)} / ${worthOf(results)} 分</strong></p>`,
        ...results.exercises.flatMap((exercise) => exerciseHtml(results, row, exercise)),
      ]
    : [paragraph(row.notes.at(-1)!, "trouble")];
  return page(`${results.title} · 作业反馈`, [paragraph(who), ...body]);
}

function checksTable({ expected, rows }: Results, exercise: Exercise): Html[] {
  const marks = rows.flatMap(({ marks }) => marks.get(exercise) ?? []);
  const lines = expected.get(exercise)!.flatMap((claims, cell) =>
    claims.map(({ text }, i) => {
      const failed = marks.map(({ checks }) => checks[cell].claims[i]).filter((claim) => !claim?.holds);
      const reasons = failed.map((claim) =>
        claim ? (claim.otherwise ?? "").split("提示：")[0] : "没有运行到这一项。",
      );
      const count = (reason: string) => reasons.filter((one) => one === reason).length;
      const [commonest] = reasons.filter(Boolean).sort((a, b) => count(b) - count(a));
      const name = text + (exercise.checks[cell].hiddenAs ? "（隐藏）" : "");
      return [name, failed.length, commonest ? `${count(commonest)} 份：${commonest.slice(0, 200)}` : ""];
    }),
  );
  return [
    html`<h3>${exercise.name}：${marks.length} 份作答</h3>`,
    table(["检查", "未通过", "最常见的情况"], lines),
  ];
}

/** `linkTo` gives the address of a row's feedback page. */
export function summaryPage(results: Results, linkTo: (row: Marked) => string): string {
  const { exercises, expected, rows, setAside } = results;
  const marked = rows.filter(({ isMarkable }) => isMarkable);
  const mean = marked.reduce((sum, row) => sum + totalOf(row), 0) / marked.length;
  const link = (row: Marked, text: string) => html`<a href="${linkTo(row)}">${text}</a>`;
  const checked = exercises.filter((exercise) => expected.has(exercise));
  const countsOf = (exercise: Exercise) => {
    const points = marked.flatMap(({ marks }) => marks.get(exercise)?.points ?? []);
    const full = points.filter((one) => one === worthOf(results, exercise)).length;
    const none = points.filter((one) => one === 0).length;
    return [exercise.name, full, points.length - full - none, none, marked.length - points.length];
  };
  const essays = (exercise: Exercise) => [
    html`<h3>${exercise.name}</h3>${questionHtml(exercise)}`,
    table(
      ["学生", "回答"],
      marked.map((row) => [link(row, row.name || row.file), row.written.get(exercise) ?? "（未作答）"]),
    ),
  ];
  const written = exercises.filter(({ writtenBelow }) => writtenBelow);
  return page(`${results.title} · 作业汇总`, [
    paragraph(
      `${tallyOf(results)}${marked.length > 0 ? `满分 ${worthOf(results)}，平均 ${mean.toFixed(1)} 分。` : ""}`,
    ),
    table(["题目", "得满分的份数", "部分得分", "零分", "未作答"], checked.map(countsOf)),
    html`<h2>哪些检查没有通过</h2>`,
    ...checked.flatMap((exercise) => checksTable(results, exercise)),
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
    written.length > 0 ? html`<h2>文字回答</h2>` : "",
    ...written.flatMap(essays),
  ]);
}
