import { add, addButton } from "../dom";

/** A text to copy. It is in sight and can be selected by hand, since a chat app's browser may have no clipboard API. */
export function addCopyBox(parent: Element, text: string): void {
  const box = Object.assign(add(parent, "textarea", "text-box"), { value: text });
  box.setAttribute("aria-label", "要复制的文字");
  // Some phones select nothing in a read-only field.
  box.inputMode = "none";
  box.oninput = () => (box.value = text);
  const row = add(parent, "span", "notice-buttons");
  addButton(
    row,
    "复制",
    () => {
      box.select();
      box.setSelectionRange(0, text.length);
      outcome.textContent = document.execCommand("copy")
        ? `已复制，共 ${text.length} 个字符。`
        : "没能自动复制。请长按上面的文字，全选后复制。";
    },
    "primary",
  );
  const outcome = add(row, "span", "");
}
