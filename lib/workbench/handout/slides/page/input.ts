/** A clicker, the keyboard, the mouse and touch, as commands. */

export type Command =
  "forward" | "back" | "first" | "last" | "overview" | "black" | "fullScreen" | "speaker" | "escape";

/** Letters go by their keys, so that they work with a Chinese input method on. A clicker's ▶ sends F5. */
const KEYS: Record<string, Command | undefined> = {
  ...{ PageDown: "forward", ArrowRight: "forward", ArrowDown: "forward", " ": "forward", Enter: "forward" },
  ...{ PageUp: "back", ArrowLeft: "back", ArrowUp: "back", Backspace: "back", Home: "first", End: "last" },
  ...{ KeyO: "overview", KeyB: "black", Period: "black", KeyF: "fullScreen", F5: "fullScreen" },
  ...{ KeyS: "speaker", Escape: "escape" },
};
const SWIPE = 50;
const TAP = 10;

export function commandOf(event: KeyboardEvent): Command | undefined {
  const { key, code, ctrlKey, altKey, metaKey } = event;
  const target = event.target as HTMLElement;
  if (ctrlKey || altKey || metaKey || event.isComposing) return undefined;
  if (target.matches?.("input, select")) {
    if (!/^(Page|F5|Escape)/.test(key)) return undefined;
    target.blur();
    if (key === "Escape") return undefined;
  }
  if (target.matches?.("button") && (key === " " || key === "Enter")) return undefined;
  const command = KEYS[key] ?? KEYS[code];
  if (command) event.preventDefault();
  return command;
}

/** A swipe steps either way, and so does a tap at either side. The mouse may point at a chart without stepping. */
export function followPointer(stage: HTMLElement, obey: (command: Command) => void): void {
  let start: PointerEvent | undefined;
  stage.onpointerdown = (event) => {
    const isOwn = (event.target as Element).closest(".knobs, .run-state, a[href], summary, .legend");
    // A click beside a field only ends the typing.
    const isTyping = document.activeElement?.matches("input, select");
    start = isOwn || isTyping || event.button !== 0 || !event.isPrimary ? undefined : event;
  };
  stage.onpointerup = ({ clientX, clientY, pointerType }) => {
    if (!start) return;
    const [dx, dy, target] = [clientX - start.clientX, clientY - start.clientY, start.target as Element];
    const isTouch = pointerType !== "mouse";
    start = undefined;
    if (isTouch && Math.abs(dx) > Math.max(SWIPE, Math.abs(dy))) return obey(dx < 0 ? "forward" : "back");
    if (Math.hypot(dx, dy) > TAP || target.closest(isTouch ? ".quiz-option" : ".quiz-option, .slide-chart"))
      return;
    obey(isTouch && clientX < innerWidth / 5 ? "back" : "forward");
  };
}
