/** The summary's section of similar answers. */
import { type Content, html } from "../../../../core/html";
import { similarGroups } from "../../similar/groups";
import type { Marked, Results } from "../results";
import { paragraph } from "./layout";

export const SIMILAR_STYLES =
  ".beside{display:flex;gap:1em;overflow-x:auto}.beside>div{flex:1 0 18em;min-width:0}.beside p{margin:0}.beside pre{margin:0;font-size:.78em;line-height:1.5}";

const MEANING =
  "下面每组作业里，都有不少别人没写过的相同内容；题目给出的代码、课文里的话和许多人都这样写的部分不算在内。" +
  "相似不等于抄袭：一起讨论、查了同一份资料，或者纯属巧合，都会如此。这里不影响任何分数，学生的反馈里也看不到。";

export function similarHtml({ lesson, rows }: Results, nameOf: (row: Marked) => Content): Content[] {
  const groups = similarGroups(
    rows.filter(({ isMarkable }) => isMarkable),
    lesson,
  );
  const sections = groups.map(({ works, likenesses }, i) => [
    html`<h3>第 ${i + 1} 组：${works.map((row, n) => [n > 0 && "、", nameOf(row)])}</h3>`,
    likenesses.map(({ exercise, part, works }) => {
      const tag = part === "answers" ? "pre" : "p";
      const columns = works.map(
        (row) =>
          html`<div><p>${nameOf(row)}</p><${tag} class="given">${row[part].get(exercise)}</${tag}></div>`,
      );
      return html`<h4>${exercise.name} 的${part === "answers" ? "代码" : "文字回答"}</h4><div class="beside">${columns}</div>`;
    }),
  ]);
  return [
    html`<h2>相似的答案</h2>`,
    paragraph(
      groups.length > 0
        ? MEANING
        : "没有发现特别相似的作业。简短的答案和许多人都这样写的答案，无法这样比较。",
    ),
    ...sections,
  ];
}
