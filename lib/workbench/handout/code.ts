/** Syntax highlighting, as classes that the style sheet colours for light, dark and paper. */
import {
  type BundledLanguage,
  bundledLanguages,
  createCssVariablesTheme,
  getSingletonHighlighter,
} from "shiki";
import { escapeHtml } from "./html";

/** Gives a `<pre>`. A language that was not loaded stays uncoloured. */
export type Highlight = (code: string, language: string) => string;

const THEME = createCssVariablesTheme({ name: "classes", variablePrefix: "--" });

function tokenHtml({ content, color }: { content: string; color?: string }): string {
  const kind = /token-(keyword|string|comment|constant|function)/.exec(color ?? "")?.[1];
  return kind ? `<span class="code-${kind}">${escapeHtml(content)}</span>` : escapeHtml(content);
}

function lineHtml(tokens: { content: string; color?: string }[]): string {
  const indent = Math.min(12, tokens[0]?.content.search(/[^ ]|$/) ?? 0);
  return `<span class="line"${indent ? ` style="--indent:${indent}"` : ""}>${tokens.map(tokenHtml).join("")}\n</span>`;
}

export async function createHighlight(languages: string[]): Promise<Highlight> {
  const langs = languages.filter((name) => Object.hasOwn(bundledLanguages, name)) as BundledLanguage[];
  const highlighter = await getSingletonHighlighter({ themes: [THEME], langs });
  return (code, language) => {
    const lines = highlighter.codeToTokensBase(code.trimEnd(), {
      lang: langs.find((name) => name === language) ?? "text",
      theme: THEME,
      // A time limit would make the colours depend on the machine's load.
      tokenizeTimeLimit: 0,
      tokenizeMaxLineLength: 2000,
    });
    return `<pre class="code"><code>${lines.map(lineHtml).join("")}</code></pre>`;
  };
}
