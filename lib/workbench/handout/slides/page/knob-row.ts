/** The row at a slide's foot. Fields that it has no room for rise over the slide while one of them is in use. */
import { add, addButton } from "../../page/dom";

const ROW = 48;

export function addKnobRow(slide: HTMLElement): HTMLElement {
  const row = add(slide, "div", "knobs");
  const more = addButton(row, "更多", () => more.focus(), "knobs-more");
  row.addEventListener("focusin", ({ target }) =>
    row.classList.toggle("open", !(target as Element).closest(".slider")),
  );
  row.addEventListener("focusout", () => row.classList.remove("open"));
  return row;
}

/** Sets the fields closer where they would need a second line, and hides those that still do. */
export function fitKnobRow(row: HTMLElement): void {
  if (row.matches(".open:focus-within")) return;
  const wraps = () => row.offsetHeight > 1.5 * ROW;
  row.className = "knobs";
  row.classList.toggle("crowded", wraps());
  if (!wraps()) return;
  row.classList.add("overfull", "open");
  row.style.setProperty("--rise", `${row.offsetHeight - ROW}px`);
  row.classList.remove("open");
}
