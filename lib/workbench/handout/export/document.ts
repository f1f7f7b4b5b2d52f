/** What all pages share: the head, the bar on top, and everything they need, inlined. */
import { createHash } from "node:crypto";
import { GENERATOR, TEACHER_BADGE } from "../../system/student-folders";
import { mathsStyles, packedPlotly, readBundle } from "./assets";
import type { Edition } from "../../lesson/lesson";
import { type Content, html, type Html, trusted } from "../../../core/html";
import type { Parts } from "../manifest";
import { CAN_RUN_SCRIPT, cannotRunNote } from "./gate";
import { runtimeHtml } from "./live/page";
import { INDEX, pageUrl } from "../names";
import { pageNotices } from "./notices";

export interface DocumentParts {
  title: string;
  edition: Edition;
  /** Whether the page links to an index beside it. */
  hasIndex?: boolean;
  /** The contents, for the margin of a wide screen. */
  sidebar?: Html;
  main: Content;
  /** What its lessons need to run. With none, the page has no runtime. */
  parts?: Parts;
}

/** Forbids every request, and every script but ours, whatever a notebook may have smuggled in. */
function securityPolicy(scripts: string[], isLive: boolean): string {
  const hashes = scripts.map((script) => `'sha256-${createHash("sha256").update(script).digest("base64")}'`);
  return [
    "default-src 'none'",
    // Browsers that know hashes ignore 'unsafe-inline'. Plotly's WebGL charts compile functions.
    `script-src ${hashes.join(" ")} 'unsafe-inline' 'unsafe-eval'`,
    // A worker made from a blob is under this policy too. Older Safari knows only the second name.
    ...(isLive ? ["worker-src blob:", "child-src blob:"] : []),
    "style-src 'unsafe-inline'",
    "img-src data: blob:",
    "font-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
}

export function renderDocument({ title, edition, hasIndex, sidebar, main, parts }: DocumentParts): string {
  const isLive = parts !== undefined && parts.size > 0;
  const bundle = isLive ? "live/page" : "handout";
  const script = readBundle(`${bundle}.js`);
  const body = String(html`${main}`);
  const plotly = isLive || body.includes('<figure class="chart" data-height') ? packedPlotly() : undefined;
  const scripts = [script, ...(plotly ? [plotly.source] : []), ...(isLive ? [CAN_RUN_SCRIPT] : [])];
  const isTeacher = edition === "teacher";
  // The runtime comes after the script, so that the charts do not wait for it to be read.
  return String(html`<!doctype html>
<html lang="zh-CN">
<head>
<meta charset="utf-8">
${trusted(GENERATOR)}
<meta http-equiv="Content-Security-Policy" content="${securityPolicy(scripts, isLive)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta name="format-detection" content="telephone=no">
<title>${title}${isTeacher && "（教师版）"}</title>
<link rel="icon" href="data:,">
<style>${trusted(mathsStyles(body))}\n${trusted(readBundle(`${bundle}.css`))}</style>
${isLive && html`<script>${trusted(CAN_RUN_SCRIPT)}</script>`}
</head>
<body${isTeacher && html` class="with-key"`}>
${sidebar && html`<nav class="sidebar" aria-label="目录">${sidebar}</nav>`}
<header class="bar">
${hasIndex && html`<a href="${pageUrl(INDEX)}">← 课程目录</a>`}
${isTeacher && html`${trusted(TEACHER_BADGE)}教师版</span>`}
</header>
${isLive && cannotRunNote()}
<main>${trusted(body)}</main>
${plotly && html`<!-- plotly.js (MIT licence), gzipped -->\n<script type="text/plain" id="plotly">${plotly.packed}</script>`}
<script>${trusted(script)}</script>
${isLive && runtimeHtml(parts)}
${pageNotices(body, isLive)}
</body>
</html>
`);
}
