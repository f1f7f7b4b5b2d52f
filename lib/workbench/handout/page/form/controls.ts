/** A tool's fields. Each keeps its elements from run to run, so that the focus stays where it is. */
import type { FormChoice, FormField } from "../../../../core/form";
import { baseName } from "../../names";
import { add, addButton, addPicker, all } from "../dom";

type Field<Kind> = Extract<FormField, { kind: Kind }>;

export interface FieldHost {
  set(value: unknown): void;
  /** Keeps a file for the tool, and gives its path. */
  take(file: File): string;
  isExample(path: string): boolean;
}

/** A list any longer gets a search box. */
const SHORT_LIST = 15;
let count = 0;

export const indexOf = (choices: FormChoice[], value: unknown): number =>
  choices.findIndex((choice) => JSON.stringify(choice.value) === JSON.stringify(value));
export const pathsOf = ({ value }: Field<"files">): string[] => [value ?? []].flat();

/** `filter` hears of each search, as a test of a choice. */
function addSearch(
  parent: Element,
  field: Field<"one" | "many">,
  filter: (fits: (i: number) => boolean) => void,
) {
  if (field.choices.length <= SHORT_LIST) return undefined;
  const plain = (text: string) => text.normalize("NFKC").trim().toLowerCase();
  const search = add(parent, "input", "tool-search");
  Object.assign(search, { type: "search", placeholder: `在 ${field.choices.length} 项里查找` });
  search.setAttribute("aria-label", `查找：${field.label}`);
  search.oninput = () => filter((i) => plain(field.choices[i].label).includes(plain(search.value)));
  return search;
}

function addOne(entry: HTMLElement, field: Field<"one">, host: FieldHost, id: string) {
  const { choices, isOptional } = field;
  const search = addSearch(entry, field, (fits) => {
    const found = options.filter((_, i) => fits(i));
    const [chosen] = select.selectedOptions;
    select.replaceChildren(none, ...options.filter((option) => option === chosen || found.includes(option)));
    select.value = chosen.value;
    none.text = search!.value ? `（找到 ${found.length} 项）` : noneText;
  });
  const select = Object.assign(add(entry, "select", ""), { id });
  const noneText = isOptional ? "（没有）" : "请选择";
  const none = new Option(noneText, "-1");
  const options = choices.map(({ label }, i) => new Option(label, String(i)));
  select.append(none, ...options);
  select.onchange = () => host.set(choices[Number(select.value)]?.value ?? null);
  return (value: unknown) => (select.value = String(indexOf(choices, value)));
}

function addMany(entry: HTMLElement, field: Field<"many">, host: FieldHost) {
  const { choices } = field;
  let chosen: number[] = [];
  const inSight = () => boxes.filter((box) => !box.parentElement!.hidden);
  // The list is one stop of the Tab key, and the arrows move within it.
  const stopAt = (stop?: HTMLElement) => boxes.forEach((box) => (box.tabIndex = box === stop ? 0 : -1));
  const show = (indices: number[]) => {
    chosen = indices;
    boxes.forEach((box, i) => (box.checked = chosen.includes(i)));
    const names = chosen.slice(0, 8).map((i) => choices[i].label);
    summary.textContent = `已选 ${chosen.length} 项：${names.join("、")}${chosen.length > 8 ? "……" : ""}`;
    summary.hidden = !search || chosen.length === 0;
  };
  const set = (some: HTMLInputElement[], isOn: boolean) => {
    const indices = some.map((box) => boxes.indexOf(box));
    show([...chosen.filter((i) => !indices.includes(i)), ...(isOn ? indices : [])]);
    host.set(chosen.map((i) => choices[i].value));
  };
  const search = addSearch(entry, field, (fits) => {
    boxes.forEach((box, i) => (box.parentElement!.hidden = !fits(i)));
    stopAt(inSight()[0]);
  });
  if (search) {
    addButton(entry, "全选", () => set(inSight(), true), "link").title = "选中下面列出的每一项";
    addButton(entry, "清空", () => set(boxes, false), "link");
  }
  const list = add(entry, "div", "tool-boxes");
  const boxes = choices.map(({ label }) => {
    const chip = add(list, "label", "");
    const box = Object.assign(add(chip, "input", ""), { type: "checkbox" });
    add(chip, "span", "", label);
    box.onchange = () => set([box], box.checked);
    if (search) box.onfocus = () => stopAt(box);
    return box;
  });
  const summary = add(entry, "p", "tool-hint");
  if (search) stopAt(boxes[0]);
  list.onkeydown = (event) => {
    const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const shown = inSight();
    shown[shown.indexOf(event.target as HTMLInputElement) + step]?.focus();
  };
  return (value: unknown) => show((value as unknown[]).map((one) => indexOf(choices, one)));
}

function addText(entry: HTMLElement, host: FieldHost, id: string) {
  const input = Object.assign(add(entry, "input", ""), { id, autocomplete: "off", spellcheck: false });
  let shown: unknown;
  input.onchange = () => host.set((shown = input.value.trim()));
  // What is being typed stays.
  return (value: unknown) => value !== shown && (input.value = String((shown = value)));
}

function addFiles(entry: HTMLElement, field: Field<"files">, host: FieldHost) {
  let paths: string[] = [];
  const set = (next: string[]) => {
    show(next);
    host.set(field.isMultiple ? next : (next[0] ?? null));
    button.focus();
  };
  const take = (...files: File[]) => {
    const taken = files.slice(0, field.isMultiple ? undefined : 1);
    const kept = field.isMultiple ? paths.filter((path) => !host.isExample(path)) : [];
    if (taken.length > 0) set([...kept, ...taken.map((file) => host.take(file))]);
  };
  entry.classList.add("tool-drop");
  const list = add(entry, "ul", "tool-files");
  const button = addButton(entry, "", addPicker(entry, take, field.isMultiple));
  entry.ondragover = (event) => event.preventDefault();
  entry.ondrop = (event) => {
    event.preventDefault();
    take(...(event.dataTransfer?.files ?? []));
  };
  function show(next: string[]): void {
    const isSame = button.textContent && String(next) === String(paths);
    paths = next;
    if (isSame) return;
    list.textContent = "";
    for (const path of paths) {
      const item = add(list, "li", "");
      add(item, "span", "", baseName(path) + (host.isExample(path) ? "（示例）" : ""));
      const remove = addButton(item, "移除", () => set(paths.filter((other) => other !== path)), "link");
      remove.setAttribute("aria-label", `移除 ${baseName(path)}`);
    }
    const hasOwn = paths.some((path) => !host.isExample(path));
    button.textContent = !hasOwn ? "选择文件" : field.isMultiple ? "再加一个文件" : "换一个文件";
    button.className = hasOwn || field.isOptional ? "tool-button" : "tool-button primary";
  }
  return (value: unknown) => show(pathsOf({ ...field, value: value as string[] }));
}

/** Draws a field into `element`, and gives the function that shows a value in it. */
export function drawField(
  element: HTMLElement,
  field: FormField,
  host: FieldHost,
): (value: unknown) => unknown {
  const id = `tool-field-${++count}`;
  const label = Object.assign(add(element, "label", "tool-label", field.label), {
    id: `${id}-label`,
    htmlFor: id,
  });
  if (field.isOptional) add(element, "span", "tool-optional", "可不填");
  if (field.hint) add(element, "p", "tool-hint", field.hint).id = `${id}-hint`;
  const entry = add(element, "div", "tool-entry");
  const show =
    field.kind === "one"
      ? addOne(entry, field, host, id)
      : field.kind === "many"
        ? addMany(entry, field, host)
        : field.kind === "files"
          ? addFiles(entry, field, host)
          : addText(entry, host, id);
  const [named = entry] = all(`#${id}`, entry);
  if (named === entry) entry.setAttribute("role", "group");
  named.setAttribute("aria-labelledby", label.id);
  if (field.hint) named.setAttribute("aria-describedby", `${id}-hint`);
  return show;
}
