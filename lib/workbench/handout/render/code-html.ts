import { html, type Html } from "../../../core/html";

export interface Token {
  content: string;
  /** The style sheet colours keyword, string, comment, constant and function. */
  kind?: string;
}

function lineHtml(tokens: Token[]): Html {
  const indent = Math.min(12, tokens[0]?.content.search(/[^ ]|$/) ?? 0);
  const spans = tokens.map(({ content, kind }) =>
    kind ? html`<span class="code-${kind}">${content}</span>` : content,
  );
  return html`<span class="line"${indent > 0 && html` style="--indent:${indent}"`}>${spans}\n</span>`;
}

/** Lines of code as a `<pre>`. */
export function codeHtml(lines: Token[][]): Html {
  return html`<pre class="code"><code>${lines.map(lineHtml)}</code></pre>`;
}
