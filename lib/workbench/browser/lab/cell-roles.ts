import type { Cell, NotebookPanel, WidgetClass } from "./jupyterlab";

const ROLES = ["teacher", "solution", "exercise", "parameters"];
const HIDDEN = "evalbook-hide-answers";

function roleOf(cell: Cell): string | undefined {
  const tags = cell.model.getMetadata("tags");
  return Array.isArray(tags) ? ROLES.find((role) => tags.includes(role)) : undefined;
}

/**
 * Marks tagged cells for the style sheet, and adds a toolbar button that folds away teacher notes and
 * solutions while the notebook is on the projector. The notebook itself is not changed.
 */
export function showCellRoles(panel: NotebookPanel, Widget: WidgetClass): void {
  const button = Object.assign(document.createElement("button"), { className: "evalbook-toggle" });
  const setHidden = (hidden: boolean): void => {
    panel.node.classList.toggle(HIDDEN, hidden);
    for (const cell of panel.content.widgets) delete cell.node.dataset.evalbookOpened;
    button.textContent = hidden ? "显示备注和解答" : "隐藏备注和解答";
  };
  button.onclick = () => setHidden(!panel.node.classList.contains(HIDDEN));
  setHidden(false);
  panel.node.addEventListener("click", ({ target }) => {
    const cell = (target as Element).closest<HTMLElement>("[data-evalbook-role]");
    if (cell) cell.dataset.evalbookOpened = "";
  });

  let hasButton = false;
  function mark(): void {
    for (const cell of panel.content.widgets) {
      const role = roleOf(cell);
      if (role) cell.node.dataset.evalbookRole = role;
      else delete cell.node.dataset.evalbookRole;
      if (hasButton || (role !== "teacher" && role !== "solution")) continue;
      hasButton = true;
      panel.toolbar.insertAfter("cellType", "evalbook-answers", new Widget({ node: button }));
    }
  }

  void panel.context.ready.then(() => {
    mark();
    panel.content.modelContentChanged.connect(() => requestAnimationFrame(mark));
  });
}
