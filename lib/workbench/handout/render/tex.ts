/** TeX that JupyterLab's MathJax reads and KaTeX does not. */

const LABEL = /\\label\s*\{([^{}]*)\}/g;
const TAG = /\\tag\*?\s*\{([^{}]*)\}/;

/** Where a notebook's macros hold the number of a labelled equation. No TeX can name such a macro. */
const keyOf = (label: string): string => `label ${label}`;

/** The macros that a notebook starts with, given its display formulas: a reference may come before its label. */
export function numberLabels(displays: string[]): Record<string, string> {
  const macros: Record<string, string> = {};
  let count = 0;
  for (const row of displays.flatMap((tex) => tex.split("\\\\"))) {
    for (const [, label] of row.matchAll(LABEL))
      macros[keyOf(label)] ??= TAG.exec(row)?.[1] ?? String(++count);
  }
  return macros;
}

/** Throws if the formula refers to a label that the notebook lacks. */
export function forKatex(tex: string, macros: Record<string, string>): string {
  const numberOf = (label: string): string | undefined => macros[keyOf(label)];
  const tagged = (row: string): string =>
    row.replace(LABEL, (_, label) => (TAG.test(row) || !numberOf(label) ? "" : `\\tag{${numberOf(label)}}`));
  const rewritten = tex
    .split("\\\\")
    .map(tagged)
    .join("\\\\")
    .replace(/\\(eq)?ref\s*\{([^{}]*)\}/g, (_, inBrackets, label) => {
      if (!numberOf(label)) throw new Error(`no display has \\label{${label}}`);
      return `\\text{${inBrackets ? `(${numberOf(label)})` : numberOf(label)}}`;
    })
    .replace(/\\begin\{eqnarray\*?\}[^]*?\\end\{eqnarray/g, (rows) =>
      rows.replace(/\{eqnarray/g, "{align").replace(/&\s*([=<>:]*|\\[a-z]+)\s*&/gi, "& $1 "),
    )
    .replace(/\\mbox(?![a-z])/gi, "\\text")
    // MathJax lets \newcommand define a name again.
    .replace(/\\newcommand\s*\{?(\\[a-z]+)\}?/gi, "\\def$1{}\\renewcommand{$1}");
  // KaTeX counts equations in CSS, and its numbers would clash with those of the labels.
  const hasLabels = Object.keys(macros).some((key) => key.startsWith(keyOf("")));
  return hasLabels
    ? rewritten.replace(/(\\(?:begin|end)\{(?:equation|align|alignat|gather))\}/g, "$1*}")
    : rewritten;
}
