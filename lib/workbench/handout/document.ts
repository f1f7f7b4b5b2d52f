/** What all pages share: the head, the bar on top, and everything they need, inlined. */
import { createHash } from "node:crypto";
import { mathsStyles, packedPlotly, readBundle } from "./assets";
import type { Edition } from "./editions";
import { escapeHtml } from "./html";
import { INDEX, pageUrl } from "./names";

/** By this an export knows the pages that it wrote earlier. */
export const GENERATOR = '<meta name="generator" content="evalbook">';

export interface DocumentParts {
  title: string;
  edition: Edition;
  /** Whether the page links to an index beside it. */
  hasIndex?: boolean;
  /** The contents, for the margin of a wide screen. */
  sidebar?: string;
  main: string;
}

/** Forbids every request, and every script but ours, whatever a notebook may have smuggled in. */
function securityPolicy(scripts: string[]): string {
  const hashes = scripts.map((script) => `'sha256-${createHash("sha256").update(script).digest("base64")}'`);
  return [
    "default-src 'none'",
    // Browsers that know hashes ignore 'unsafe-inline'. Plotly's WebGL charts compile functions.
    `script-src ${hashes.join(" ")} 'unsafe-inline' 'unsafe-eval'`,
    "style-src 'unsafe-inline'",
    "img-src data: blob:",
    "font-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
}

export function renderDocument({ title, edition, hasIndex, sidebar, main }: DocumentParts): string {
  const script = readBundle("handout.js");
  const plotly = main.includes('<figure class="chart" data-height') ? packedPlotly() : undefined;
  const isTeacher = edition === "teacher";
  const lines = [
    "<!doctype html>",
    '<html lang="zh-CN">',
    "<head>",
    '<meta charset="utf-8">',
    GENERATOR,
    `<meta http-equiv="Content-Security-Policy" content="${securityPolicy(plotly ? [script, plotly.source] : [script])}">`,
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    '<meta name="color-scheme" content="light dark">',
    '<meta name="format-detection" content="telephone=no">',
    `<title>${escapeHtml(title)}${isTeacher ? "（教师版）" : ""}</title>`,
    '<link rel="icon" href="data:,">',
    `<style>${mathsStyles(main)}\n${readBundle("handout.css")}</style>`,
    "</head>",
    "<body>",
    sidebar && `<nav class="sidebar" aria-label="目录">${sidebar}</nav>`,
    '<header class="bar">',
    hasIndex && `<a href="${pageUrl(INDEX)}">← 课程目录</a>`,
    isTeacher && '<span class="edition">教师版</span>',
    "</header>",
    `<main>${main}</main>`,
    plotly &&
      `<!-- plotly.js (MIT licence), gzipped -->\n<script type="text/plain" id="plotly">${plotly.packed}</script>`,
    `<script>${script}</script>`,
    "</body>",
    "</html>\n",
  ];
  return lines.filter(Boolean).join("\n");
}
