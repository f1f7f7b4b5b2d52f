/** A code cell's outputs. */
import Anser from "anser";
import { type MimeBundle, PLOTLY_MIME } from "../../../core/host";
import { html, type Html } from "../../../core/html";
import { MAP_TRACE } from "../../charts/trace-types.mjs";
import type { Output } from "../../lesson/notebook";
import type { CellContext } from "./context";
import { classesOf, findAll, jsonScript, nodesOf, serialize, textOf } from "./tree";
import { bundleUrl, figureHtml, labelHtml } from "./images";
import { renderMarkdown } from "./markdown";
import { safeTree } from "./sanitize";
import { TEXT_TABLE, textTableHtml } from "./text-tables";

/** It speaks of the instructor's machine, not of the lesson. */
const BACKEND_NOTICE = /^evalbook: TensorFlow's native library .*\n?/m;

interface Figure {
  data: { type?: string; source?: string }[];
  layout?: { height?: unknown; title?: string | { text?: string }; images?: { source?: string }[] };
}

/** Whether plotly would fetch map tiles, outlines or pictures to draw it. */
function needsNetwork({ data, layout }: Figure): boolean {
  const isMap = data.some((trace) => MAP_TRACE.test(trace?.type ?? ""));
  const pictures = [data, layout?.images].flat();
  return isMap || pictures.some((part) => part?.source && !String(part.source).startsWith("data:"));
}

/** Terminal text with its colours. A carriage return starts its line again. */
function terminalHtml(text: string, kind: string): Html {
  const shown = text.replace(/\r+(\n|$)/g, "$1").replace(/^[^\n]*\r/gm, "");
  const runs = Anser.ansiToJson(shown.trimEnd(), { use_classes: true, remove_empty: true }).map((run) => {
    const colour = /red|green|yellow|blue|magenta|cyan/.exec(run.fg ?? "")?.[0];
    const classes = [colour, run.decorations.includes("bold") && "bold"].filter(Boolean);
    return classes.length > 0
      ? html`<span class="ansi-${classes.join(" ansi-")}">${run.content}</span>`
      : run.content;
  });
  return runs.length > 0 ? html`<pre class="terminal ${kind}"><samp>${runs}</samp></pre>` : html``;
}

function streamHtml(text: string, kind: string): Html {
  const parts = text
    .split(TEXT_TABLE)
    .map((part, i) => (i % 2 === 1 && textTableHtml(Anser.ansiToText(part))) || terminalHtml(part, kind));
  return html`${parts}`;
}

/** The chart as data for the page's script, and in words for when no script draws it. */
function chartHtml(figure: Figure, text: string, context: CellContext): Html {
  const { height, title } = figure.layout ?? {};
  const words = text || String((typeof title === "string" ? title : title?.text) ?? "图表");
  const inWords = html`<figcaption>${labelHtml("图", context)}</figcaption><p class="chart-text">${words}</p>`;
  if (needsNetwork(figure)) {
    context.warn("this chart loads a map or a picture from elsewhere, so the handout has only its text.");
    return html`<figure class="chart">${inWords}</figure>`;
  }
  return html`<figure class="chart" data-height="${Number(height) || 400}">${inWords}${jsonScript(figure)}</figure>`;
}

/** Undefined where nothing is left to see, as of an output that a script would have drawn. */
function richHtml(markup: string, context: CellContext): Html | undefined {
  const tree = safeTree(markup, context);
  if (!textOf(tree).trim() && findAll(tree, ({ tagName }) => /^(img|hr)$/.test(tagName)).length === 0) {
    const isShape = !markup.includes("<script") && findAll(tree, (node) => node.properties.style).length > 0;
    if (!isShape) return undefined;
  }
  for (const caption of findAll(tree, (node) => classesOf(node).includes("evalbook-caption"))) {
    caption.children.unshift(...nodesOf(labelHtml("表", context)));
  }
  const isOurs = markup.startsWith('<div class="evalbook-');
  return html`<div class="${isOurs ? "rich" : "rich evalbook-table written"}">${serialize(tree)}</div>`;
}

/** The richest form of an output that a handout can show. */
function bundleHtml(data: MimeBundle, metadata: object, context: CellContext): Html {
  const textIn = (type: string): string => (typeof data[type] === "string" ? data[type] : "");
  const text = textIn("text/plain");
  const figure = data[PLOTLY_MIME] as Figure | undefined;
  if (Array.isArray(figure?.data)) return chartHtml(figure, text, context);

  const rich = textIn("text/html") && richHtml(textIn("text/html"), context);
  if (rich) return rich;

  const markdown = textIn("text/markdown") || textIn("text/latex");
  if (markdown) return html`<div class="prose">${serialize(renderMarkdown(markdown, context))}</div>`;

  const image = bundleUrl(data);
  if (image) {
    const width = Number(Object.values(metadata ?? {}).find((sizes) => sizes?.width)?.width);
    const tag = html`<img src="${image}" alt="${text}"${width > 0 && html` width="${width}"`}>`;
    return figureHtml(tag, "", context);
  }

  if (text) return terminalHtml(text, "result");
  if ("application/json" in data)
    return terminalHtml(JSON.stringify(data["application/json"], null, 2), "result");
  const types = Object.keys(data).join(", ");
  if (!types || "text/plain" in data) return html``;
  context.warn(`an output of type ${types} cannot be shown, and has no text to show instead.`);
  return html`<p class="missing-output">此处的输出（${types}）只能在 JupyterLab 中查看。</p>`;
}

export function renderOutput(output: Output, context: CellContext): Html {
  switch (output.output_type) {
    case "stream":
      return streamHtml(
        output.text.replace(BACKEND_NOTICE, ""),
        output.name === "stderr" ? "stderr" : "stdout",
      );
    case "error":
      return terminalHtml(output.traceback?.join("\n") || `${output.ename}: ${output.evalue}`, "error");
    default:
      return bundleHtml(output.data ?? {}, output.metadata, context);
  }
}
