/** An instructor's own small lesson, and students' copies of it. */
import type { Cell, Notebook } from "../../../lib/workbench/lesson/notebook";
import { code, notebookOf, text } from "../handout/notebooks";

const withId = (id: string, cell: Cell): Cell => ({ ...cell, id });

export const DOUBLE = "function double(x: number): number { return 2 * x; }";
export const SHARE =
  "function share(label: number): number { return labels.filter((y) => y === label).length / labels.length; }";
export const QUADRUPLE = "function quadruple(x: number): number { return double(double(x)); }";

/** 练习 1 stands alone, 2 needs the lesson's data, 3 builds on 1, and 4 is answered in words. */
export function homeworkLesson(): Notebook {
  const notebook = notebookOf([]);
  const cells = [
    text("# 第 1 课　翻倍"),
    code('import { checkAnswer, claim, quiz } from "../lib";'),
    code(
      "const labels: number[] = [];\nfunction expectNear(text: string, a: number, b: number) { claim(text, Math.abs(a - b) < 1e-9); }",
    ),
    code("labels.push(0, 0, 0, 1);"),
    code(
      'quiz({ question: "二的两倍？", options: ["三", "四"], answer: 1, why: ["那是加一。", "二乘二。"] });',
      [],
      "figure",
    ),
    text("**练习 1**　写出 `double`。", "exercise"),
    withId("double", code("function double(x: number): number { return 0; }", [], "exercise")),
    code(`${DOUBLE} // 参考答案`, [], "solution"),
    code(
      'await checkAnswer("2 的两倍", () => double(2), { equals: 4 });\nclaim("3 的两倍", double(3) === 6);',
      [],
      "check",
    ),
    code('claim("秘密的 7", Math.abs(double(7) - 14) < 1e-9);', [], "check", "teacher"),
    text("**练习 2**　算出一类所占的比例，并说说为什么。", "exercise", "written"),
    withId("share", code("function share(label: number): number { return -1; }", [], "exercise")),
    code(SHARE, [], "solution"),
    code('expectNear("第 0 类", share(0), 0.75);', [], "check"),
    code("const secret = 0.25;", [], "teacher"),
    code('claim("第 1 类", share(1) === secret);', [], "check", "teacher"),
    text("**练习 3**　用 `double` 写出 `quadruple`。", "exercise"),
    withId("quadruple", code("function quadruple(x: number): number { return 0; }", [], "exercise")),
    code(QUADRUPLE, [], "solution"),
    code('claim("2 的四倍", quadruple(2) === 8);', [], "check"),
    text("**练习 4**　说说 $x^2$。", "exercise"),
    code('claim("课文还在继续", true);'),
  ];
  return { ...notebook, cells: cells.map((cell, index) => ({ id: `own-${index}`, ...cell })) };
}

/** A copy with the sources of some cells replaced, by their ids. */
export function answered(copy: Notebook, sources: Record<string, string>): Notebook {
  return {
    ...copy,
    cells: copy.cells.map((cell) => ({ ...cell, source: sources[cell.id!] ?? cell.source })),
  };
}
