/** 下载报告: the result as it stands on the page and the reader's answers, in a page with no script. */
import type { FormField } from "../../../../core/form";
import { html, type Html, trusted } from "../../../../core/html";
import { baseName } from "../../names";
import { all } from "../dom";
import { charts } from "../main";
import { prepareForPaper } from "../paper";
import type { Asked } from "./answers";
import { indexOf, pathsOf } from "./controls";
import { type Block, isField } from "./sections";

export const EXAMPLE_NOTE = "这是内置示例的结果，不是你的数据。";
/** A table of 300 columns must not fill pages with their names. */
const MOST_NAMES = 40;

function inWords(field: FormField): string {
  if (field.kind === "text") return field.value;
  if (field.kind === "files") return pathsOf(field).map(baseName).join("、");
  const values = field.kind === "many" ? field.value : [field.value];
  const names = values.flatMap((value) => field.choices[indexOf(field.choices, value)]?.label ?? []);
  return names.slice(0, MOST_NAMES).join("、") + (names.length > MOST_NAMES ? ` 等 ${names.length} 项` : "");
}

/** A question's examples may quote rows, so they stay out. */
function answersHtml(blocks: Block[], asked: Asked[]): Html {
  const left = new Set(asked.filter(({ choice, isSettled }) => choice !== undefined || !isSettled));
  const rows = blocks.flatMap((block) => {
    if (isField(block)) return [[block.label, inWords(block) || "（没有）"]];
    if (block.kind !== "questions") return [];
    return asked
      .filter((one) => one.key === block.key && left.delete(one))
      .map(({ question, choice = -1 }) => [question.text, question.choices[choice]?.label ?? "（没有回答）"]);
  });
  const lines = rows.map(([question, answer]) => html`<tr><td>${question}</td><td>${answer}</td></tr>`);
  return html`<h2>你的选择和回答</h2><p>上面的结论以这些回答为前提，工具无法核实它们。</p><div class="evalbook-table written"><table>${lines}</table></div>`;
}

/** A chart's data would come along in its script, so only its picture does. */
async function resultHtml(result: HTMLElement): Promise<Html> {
  await prepareForPaper(new Set(Array.from(charts).filter(({ figure }) => result.contains(figure))));
  const copy = result.cloneNode(true) as HTMLElement;
  for (const part of all("script, .chart-screen, .chart[data-paper] > .chart-text", copy)) part.remove();
  for (const figure of all(".chart", copy)) figure.className = figure.dataset.paper ? "chart drawn" : "chart";
  for (const table of all(".evalbook-table", copy)) table.closest(".output")!.classList.add("with-table");
  for (const bold of all(".prose > p:only-child > strong:only-child", copy))
    bold
      .closest(".output")!
      .classList.toggle("heading", bold.textContent === bold.parentElement!.textContent);
  return trusted(copy.innerHTML);
}

export interface Report {
  title: string;
  /** The element that shows what `form.report` showed. */
  result: HTMLElement;
  blocks: Block[];
  asked: Asked[];
  isExample: boolean;
}

export async function reportPage({
  title,
  result,
  blocks,
  asked,
  isExample,
}: Report): Promise<{ name: string; page: string }> {
  const files = blocks.flatMap((block) => (block.kind === "files" ? pathsOf(block).map(baseName) : []));
  const heading = `${title}报告${isExample ? "（示例）" : ""}`;
  const answers = answersHtml(blocks, asked);
  // plotly's own sheets have ids.
  const styles = all("head > style:not([id])").map((style) => trusted(style.textContent!));
  const page = html`<!doctype html>
<html lang="zh-CN">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${heading}</title>
<style>${styles}</style>
</head>
<body class="tool-report">
<h1>${heading}</h1>
<p class="tool-hint">${files.join("、")} · ${new Date().toLocaleDateString("zh-CN", { dateStyle: "long" })}</p>
${isExample && html`<p class="tool-example">${EXAMPLE_NOTE}</p>`}
${await resultHtml(result)}
${answers}
</body>
</html>
`;
  return { name: `${heading}_${(files[0] ?? "").replace(/\.[^.]*$/, "")}.html`, page: String(page) };
}
