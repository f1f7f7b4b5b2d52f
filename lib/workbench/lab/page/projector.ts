/** The setting that hides teacher notes and solutions. It holds for every notebook, and outlives a reload. */

const KEY = "evalbook.projector.v1";
const CLASS = "evalbook-hide-answers";

const changes = new EventTarget();

export const isProjecting = (): boolean => document.body.classList.contains(CLASS);

function apply(isOn: boolean): void {
  document.body.classList.toggle(CLASS, isOn);
  changes.dispatchEvent(new Event("change"));
}

/** Takes up the stored setting, and follows other tabs. */
export function recallProjector(): void {
  const recall = (): void => apply(localStorage.getItem(KEY) === "on");
  addEventListener("storage", ({ key }) => key === KEY && recall());
  recall();
}

/** A notebook's button. It calls `onChange` whichever button was pressed, until `signal` aborts. */
export function projectorButton(onChange: () => void, signal: AbortSignal): HTMLElement {
  const button = Object.assign(document.createElement("button"), { className: "evalbook-toggle" });
  const label = (): void => {
    button.textContent = isProjecting() ? "显示备注和解答" : "隐藏备注和解答";
  };
  for (const listener of [label, onChange]) changes.addEventListener("change", listener, { signal });
  button.onclick = () => {
    apply(!isProjecting());
    localStorage.setItem(KEY, isProjecting() ? "on" : "off");
  };
  label();
  return button;
}
