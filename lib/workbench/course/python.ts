/** A lesson's Python cells are one script. A kept one gets the imports and definitions that it took from the others. */
import type { LessonCell } from "../lesson/lesson";

const BLOCK = /(?<=^```python\n)[^]*?(?=^```)/m;
/** What a statement imports, defines, assigns to, or calls a method of. */
const SETS = /^(?:from \S+ )?import ([^]*)|^(?:def|class) (\w+)|^(\w+(?:, *\w+)*) *=|^(\w+)[.[]/;

const wordsIn = (code = ""): string[] => code.replace(/#.*|"[^"{\n]*"|\.\w+/g, "").match(/[a-z_]\w*/gi) ?? [];
const namesSetBy = (statement: string) =>
  wordsIn(SETS.exec(statement)?.slice(1).join(" ")).filter((name) => name !== "as");
const statementsIn = ({ source }: LessonCell) =>
  BLOCK.exec(source.replace(/\r/g, ""))?.[0].split(/^(?=[a-z_])/im) ?? [];

/** `text` is that of `cell`, which is one of `kept`. */
export function withPythonNeeded(
  text: string,
  cell: LessonCell,
  kept: LessonCell[],
  all: LessonCell[],
): string {
  const above = all
    .slice(0, all.indexOf(cell))
    .filter(({ tags, hiddenAs }) => tags.has("python") && (cell.hiddenAs || !hiddenAs));
  const earlier = above.flatMap((one) => {
    const hasRun = kept.slice(0, kept.indexOf(cell)).includes(one);
    return statementsIn(one).map((code) => ({ code, hasRun }));
  });
  const wanted = new Set<string>();
  const needed: string[] = [];
  for (const { code, hasRun } of [
    ...earlier,
    ...statementsIn(cell).map((code) => ({ code, hasRun: undefined })),
  ].reverse()) {
    const [isOwn, names] = [hasRun === undefined, namesSetBy(code)];
    if (!isOwn && !names.some((name) => wanted.has(name))) continue;
    if (!/^\w+[.[]/.test(code)) for (const name of names) wanted.delete(name);
    if (hasRun) continue;
    for (const name of wordsIn(code.replace(/^(from|import) [^]*|^def \w+|^\w+(, *\w+)* *=/, "")))
      wanted.add(name);
    if (!isOwn) needed.unshift(code.trimEnd());
  }
  return needed.length > 0 ? text.replace(BLOCK, (code) => `${needed.join("\n")}\n\n${code}`) : text;
}
