/** Syntax highlighting, as classes that the style sheet colours for light, dark and paper. */
import {
  type BundledLanguage,
  bundledLanguages,
  createCssVariablesTheme,
  getSingletonHighlighter,
} from "shiki";
import { codeHtml, type Token } from "../render/code-html";
import type { Highlight } from "../render/context";

const THEME = createCssVariablesTheme({ name: "classes", variablePrefix: "--" });

function tokenOf({ content, color }: { content: string; color?: string }): Token {
  return { content, kind: /token-(keyword|string|comment|constant|function)/.exec(color ?? "")?.[1] };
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
    return codeHtml(lines.map((line) => line.map(tokenOf)));
  };
}
