/** The licences and credits of other people's work in a page. */
import { readFileSync } from "node:fs";
import path from "node:path";
import { html, type Html, trusted } from "../../../core/html";
import { noticesOf } from "../../build/notices.mjs";
import type { LessonCell } from "../../lesson/lesson";
import { findPackage, packageRoot } from "../../system/paths.mjs";
import { readBundle } from "./assets";
import { parser } from "../render/markdown";

const CREDITS = '<footer class="credits">';

/** The fonts say this of themselves, and KaTeX's own licence does not. */
const FONTS = `KaTeX's fonts (KaTeX_Main and the others), SIL Open Font License 1.1

Copyright (c) 2009-2010 Design Science, Inc., and 2014-2018 Khan Academy, with each font's name as a Reserved
Font Name. They are embedded unchanged. The licence is at https://openfontlicense.org`;

const dataReadme = (): string => readFileSync(path.join(packageRoot, "data/README.md"), "utf8");

/** Licences and credits as the content of a script element. They are not packed, so the page's source shows them. */
export function readable(text: string): string {
  return `\n${text.replace(/<(?=\/script|!--)/gi, "< ")}\n`;
}

/** The credits of the data sets that some cells load, as Markdown, from the table in data/README.md. */
export function creditsOf(cells: LessonCell[]): string {
  const code = cells.flatMap((cell) => (cell.type === "code" ? cell.source : [])).join("\n");
  const lines = dataReadme().split("\n");
  const links = lines.filter((line) => /^\[.*\]: /.test(line)).join("\n");
  const items = lines.flatMap((line) => {
    const [, , call, , credit, terms] = line.split("|").map((text) => text.trim());
    const loader = /^`(load\w+)/.exec(call ?? "")?.[1];
    return loader && new RegExp(`\\b${loader}\\b`).test(code) ? `- \`${loader}\`: ${credit}. ${terms}.` : [];
  });
  return items.length > 0 ? `数据来源与许可\n\n${items.join("\n")}\n\n${links}` : "";
}

/** A lesson's last lines, which are printed too. */
export function creditsHtml(cells: LessonCell[]): Html | undefined {
  const credits = creditsOf(cells);
  return credits ? html`${trusted(CREDITS + parser.render(credits))}</footer>` : undefined;
}

const noticesHtml = (notices: (string | false)[]): Html =>
  html`<script type="text/plain" id="licences">${trusted(readable(notices.filter(Boolean).join("\n\n")))}</script>`;

const hasFormulas = (main: string): boolean => main.includes('class="katex');

/** The notices for a page that has no script, such as a student's feedback. */
export function mathsNotices(main: string): Html | false {
  return hasFormulas(main) && noticesHtml([noticesOf([findPackage("katex")!]), FONTS]);
}

/** The notices for what a page holds, but for a live lesson's library and modules, which bring their own. */
export const pageNotices = (main: string, isLive: boolean): Html => noticesHtml(noticesFor(main, isLive));

export function noticesFor(main: string, isLive: boolean): (string | false)[] {
  const hasMaths = isLive || hasFormulas(main);
  return [
    noticesOf([packageRoot, ...(hasMaths && !isLive ? [findPackage("katex")!] : [])]),
    readBundle("LICENSES.txt"),
    isLive && readBundle("live/LICENSES.txt"),
    hasMaths && FONTS,
    (isLive || main.includes(CREDITS)) && dataReadme(),
  ];
}
