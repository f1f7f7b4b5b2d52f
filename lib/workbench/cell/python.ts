/** What to write here, for a student who writes Python's syntax. */

export const FOR_OF =
  "逐个取出数组的元素，要写 for (const x of xs) { … }。这里的 in 取的是下标，而且是字符串。";

/** The first that fits the line is the hint. */
const SYNTAX: [written: RegExp, hint: string][] = [
  [
    /^\s*(from [\w.]+ import |import [\w.]+( as \w+)?\s*$)/,
    '导入要写成 import { kFold, mean } from "evalbook";',
  ],
  [/[^\s{};]\s+for\s+[\w\s,()]+\sin\s/, "列表推导式要写成 xs.filter((x) => x > 0).map((x) => 2 * x)。"],
  [
    /^\s*((async )?def\s|elif\b|(for|while|if)\s+[^\s(]|(for|while|if|else|try|except|class)\b.*:\s*$)/,
    "TypeScript 用花括号，不用冒号，条件和循环头放在圆括号里：function f(x) { … }、for (const x of xs) { … }、if (x > 0) { … } else if (…) { … }。",
  ],
  [/\blambda\b.*:/, "匿名函数要写成 (x) => x + 1。"],
  [/[^\s{};]\s+if\s+[^\s(].*\selse\s/, "a if 条件 else b 要写成 条件 ? a : b。"],
  [/\s(and|or)\s|\bnot\s|\sis\s+None/, "and、or、not、is None 要写成 &&、||、!、=== null。"],
  [/[\w)\]]\[[^[\]{}?]*:[^[\]{}]*\]/, "切片 a[1:3] 要写成 a.slice(1, 3)。"],
];

/** For a line with a syntax error. */
export function pythonSyntaxHint(line: string): string | undefined {
  const code = line
    .slice(0, 300)
    .replace(/(["'`]).*?\1/g, '""')
    .replace(/\/\/.*/, "");
  const hint = SYNTAX.find(([written]) => written.test(code.replace(/#.*/, "")))?.[1];
  if (hint) return `这是 Python 的写法。${hint}`;
  return /(^|\s)#/.test(code) ? "TypeScript 的注释以 // 开头，不用 #。" : undefined;
}

/** Whether an error comes of taking the variable of a `for (const x in xs)` for an element. */
export function isForInSlip(message: string, line: string, source: string): boolean {
  const names = line.split(/[^\w$]+/);
  return Array.from(source.matchAll(/\bfor\s*\(\s*(?:const|let|var)\s+([\w$]+)\s+in\s/g)).some(
    ([, name]) =>
      names.includes(name) &&
      (/'string'|"\d+"|of an arithmetic operation/.test(message) || message.startsWith(`${name}.`)),
  );
}
