/** What the pages that `grade` writes have in common. None can reach the network. */
import path from "node:path";
import { type Content, html, type Html, trusted } from "../../../../core/html";
import { mathsStyles, readBundle, scriptHash } from "../../../handout/export/assets";
import { readImage } from "../../../handout/export/image-files";
import { mathsNotices } from "../../../handout/export/notices";
import { renderMarkdown } from "../../../handout/render/markdown";
import { serialize } from "../../../handout/render/tree";
import { bylineOf } from "../../../lesson/course-mark";
import type { Exercise } from "../../../lesson/exercises";
import type { Lesson, LessonCell } from "../../../lesson/lesson";

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:";
const STYLES =
  ".given{padding:.6em .9em;border-radius:6px;background:var(--tint);white-space:pre-wrap}.trouble{color:var(--red)}";

/** `script` is the only one that can run. */
export function page(title: string, parts: Content[], { styles = "", script = "" } = {}): string {
  const main = String(html`${parts.map((part) => [part, "\n"])}`);
  const allowed = script && `; script-src ${scriptHash(script)}`;
  return String(html`<!doctype html>
<html lang="zh-CN">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}${allowed}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${title}</title>
<style>${trusted(`${mathsStyles(main)}\n${readBundle("handout.css")}${STYLES}${styles}`)}</style>
<main><h1>${title}</h1>
${trusted(main)}</main>${mathsNotices(main)}${script && html`<script>${trusted(script)}</script>`}
</html>
`);
}

/** The course's title and its teacher, if a course file gave them. */
export const byline = ({ course }: Lesson): Content => course && paragraph(bylineOf(course));

export const paragraph = (text: string, className = ""): Html => html`<p class="${className}">${text}</p>`;

/** A column of numbers is set to the right. */
export function table(heads: string[], rows: Content[][]): Html {
  const kind = (i: number) => (rows.some((row) => typeof row[i] === "number") ? "number" : "prose");
  const line = (tag: string, cells: Content[]) =>
    html`<tr>${cells.map((cell, i) => html`<${tag} class="evalbook-${kind(i)}">${cell}</${tag}>`)}</tr>`;
  const body = rows.map((row) => line("td", row));
  return html`<div class="evalbook-table"><table><thead>${line("th", heads)}</thead><tbody>${body}</tbody></table></div>`;
}

/** Some of the lesson's Markdown, without the 练习 1 that a question opens with. */
export function proseHtml({ file }: Lesson, cells: LessonCell[]): Html {
  const prose = cells.map(({ source, stored }) => {
    if (stored.cell_type === "code") return "";
    const tree = renderMarkdown(source.replace(/^\s*\*\*练习[^*]*\*\*\s*/, ""), {
      readImage: (url) => readImage(path.dirname(file), url),
      attachments: stored.attachments,
      highlight: (code) => html`<pre class="given">${code}</pre>`,
      macros: {},
      nextLabel: (kind) => kind,
      warn() {},
    });
    return serialize(tree);
  });
  return html`<div class="prose">${prose}</div>`;
}

const questions = new WeakMap<Exercise, Html>();

export function questionHtml(lesson: Lesson, exercise: Exercise): Html {
  if (!questions.has(exercise)) questions.set(exercise, proseHtml(lesson, exercise.cells));
  return questions.get(exercise)!;
}
