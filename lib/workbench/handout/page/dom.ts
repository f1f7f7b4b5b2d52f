export function all<T extends Element = HTMLElement>(selector: string, within: ParentNode = document): T[] {
  return Array.from(within.querySelectorAll<T>(selector));
}

export function add<Tag extends keyof HTMLElementTagNameMap>(
  parent: Element,
  tagName: Tag,
  className: string,
  text = "",
): HTMLElementTagNameMap[Tag] {
  return parent.appendChild(Object.assign(document.createElement(tagName), { className, textContent: text }));
}

export function addButton(
  parent: Element,
  text: string,
  onclick: () => void,
  className = "",
): HTMLButtonElement {
  return Object.assign(add(parent, "button", className, text), { type: "button", onclick });
}

/** Adds a hidden file field, and gives the function that opens it. */
export function addPicker(parent: Element, take: (...files: File[]) => void, multiple = false): () => void {
  const picker = Object.assign(add(parent, "input", ""), { type: "file", hidden: true, multiple });
  picker.onchange = () => {
    if (picker.files?.length) take(...picker.files);
    // The same file, saved again, can then be chosen again.
    picker.value = "";
  };
  return () => picker.click();
}

/** Lifts or lowers the veil over an element, if it is under one. */
export function setVeil(element: Element, { isLifted }: { isLifted: boolean }): void {
  element.closest(".veil")?.toggleAttribute("open", isLifted);
  element.closest(".cover")?.toggleAttribute("open", isLifted);
}

/** Makes these the parent's children. One that is in its place is not moved, and so keeps the focus. */
export function arrange(parent: Element, children: Element[]): void {
  for (const child of Array.from(parent.children)) if (!children.includes(child)) child.remove();
  children.forEach(
    (child, i) => child === parent.children[i] || parent.insertBefore(child, parent.children[i]),
  );
}

/** A Chinese input method uses Enter and the arrows to pick a word. Safari tells so only by the key's code. */
export const isComposing = (event: KeyboardEvent): boolean => event.isComposing || event.keyCode === 229;
