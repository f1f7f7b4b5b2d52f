import { roleOf } from "../../lesson/editions";
import type { Cell, NotebookPanel } from "./jupyterlab";

const ROLES = ["check", "exercise", "parameters"];
const FOLDS = ["figure", "python"];

export function tagsOf(cell: Cell | undefined): unknown[] {
  const tags = cell?.model.getMetadata("tags");
  return Array.isArray(tags) ? tags : [];
}

function setData({ node }: Cell, key: string, value: string | undefined): void {
  if (value) node.dataset[key] = value;
  else delete node.dataset[key];
}

/** Copies the cells' tags to attributes for the style sheet, now and after each change. */
export function markCells(panel: NotebookPanel, afterMarking: () => void): void {
  function mark(): void {
    panel.content.widgets.forEach((cell, i, cells) => {
      const tags = tagsOf(cell);
      const among = (names: string[]): string | undefined => names.find((name) => tags.includes(name));
      const place = tagsOf(cells[i - 1]).includes("veiled") ? "rest" : "first";
      const role = roleOf({ metadata: { tags: tags.map(String) } });
      setData(cell, "evalbookRole", role === "teacher" || role === "solution" ? role : among(ROLES));
      setData(cell, "evalbookCheck", among(["check"]));
      setData(cell, "evalbookFold", among(FOLDS));
      setData(cell, "evalbookVeil", among(["veiled"]) && place);
    });
    afterMarking();
  }

  // A frame's callbacks run before it is painted, so no answer is seen while the notebook opens.
  panel.content.modelContentChanged.connect(() => requestAnimationFrame(mark));
  void panel.context.ready.then(mark);
}
