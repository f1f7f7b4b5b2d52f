import { escapeHtml } from "./tree";

export interface Token {
  content: string;
  /** The style sheet colours keyword, string, comment, constant and function. */
  kind?: string;
}

function tokenHtml({ content, kind }: Token): string {
  return kind ? `<span class="code-${kind}">${escapeHtml(content)}</span>` : escapeHtml(content);
}

function lineHtml(tokens: Token[]): string {
  const indent = Math.min(12, tokens[0]?.content.search(/[^ ]|$/) ?? 0);
  return `<span class="line"${indent ? ` style="--indent:${indent}"` : ""}>${tokens.map(tokenHtml).join("")}\n</span>`;
}

/** Lines of code as a `<pre>`. */
export function codeHtml(lines: Token[][]): string {
  return `<pre class="code"><code>${lines.map(lineHtml).join("")}</code></pre>`;
}
