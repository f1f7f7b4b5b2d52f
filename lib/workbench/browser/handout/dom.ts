export function all<T extends Element = HTMLElement>(selector: string, within: ParentNode = document): T[] {
  return Array.from(within.querySelectorAll<T>(selector));
}

export function add(parent: Element, tagName: string, className: string, text = ""): HTMLElement {
  return parent.appendChild(Object.assign(document.createElement(tagName), { className, textContent: text }));
}
