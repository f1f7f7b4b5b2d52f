import { type Roles, rolesOf } from "../../lesson/roles";
import type { Cell, NotebookPanel } from "./jupyterlab";

export const rolesIn = (cell: Cell | undefined): Roles => rolesOf(cell?.model.metadata ?? {});

export const sourceOf = ({ model }: Cell): string => model.sharedModel.getSource();

export function setData({ node }: Cell, key: string, value: string | false | undefined): void {
  if (value) node.dataset[key] = value;
  else delete node.dataset[key];
}

/** Copies the cells' roles to attributes for the style sheet, now and after each change. */
export function markCells(panel: NotebookPanel, afterMarking: () => void): void {
  function mark(): void {
    const cells = panel.content.widgets;
    cells.map(rolesIn).forEach(({ role, hiddenAs, tags }, i, all) => {
      const place = all[i - 1]?.tags.has("veiled") ? "rest" : "first";
      setData(
        cells[i],
        "evalbookRole",
        hiddenAs ?? role ?? (["parameters", "projected"] as const).find((tag) => tags.has(tag)),
      );
      const isQuiz = tags.has("figure") && /\bquiz\s*\(/.test(sourceOf(cells[i]));
      setData(cells[i], "evalbookQuiz", isQuiz && "quiz");
      setData(cells[i], "evalbookCheck", role === "check" && role);
      setData(
        cells[i],
        "evalbookFold",
        (["figure", "python"] as const).find((tag) => tags.has(tag)),
      );
      setData(cells[i], "evalbookVeil", tags.has("veiled") && place);
    });
    afterMarking();
  }

  // A frame's callbacks run before it is painted, so no answer is seen while the notebook opens.
  panel.content.modelContentChanged.connect(() => requestAnimationFrame(mark));
  void panel.context.ready.then(mark);
}
