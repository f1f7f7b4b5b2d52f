/** A parameter's field on a slide. As in the page's form, the cell's code is the only record of the value. */
import { add, isComposing } from "../../../page/dom";
import { codeFor, kindOf, shownAs } from "../../../page/live/field-kinds";
import type { Parameter } from "../../../page/live/parameters";

const LONGEST_NOTE = 10;
/** In digits. A long value is set in smaller type. */
const [LONG_VALUE, WIDEST_FIELD] = [34, 58];

export interface KnobHost {
  /** Gives whether `code` is a value that can stand there. */
  set(code: string): boolean;
  complain(complaint: string): void;
}

export function addKnob(
  row: HTMLElement,
  parameter: Parameter,
  original: Parameter | undefined,
  host: KnobHost,
): HTMLElement {
  const { name, value, above, beside } = parameter;
  const kind = kindOf(parameter, original);
  const textOf = (code: string) => shownAs(kind, code);
  const knob = Object.assign(add(row, "label", "knob parameter"), { title: beside || above });
  const [note] = knob.title.split(/[，：；。（]|[,:;] /);
  if (note && note.length <= LONGEST_NOTE) {
    add(knob, "span", "", note);
    knob.classList.add("noted");
  }
  add(knob, "code", "", name);
  const input = kind.choices ? add(knob, "select", "") : add(knob, "input", "");
  for (const choice of kind.choices ?? []) add(input, "option", "", textOf(choice));
  const attributes = {
    "aria-label": name,
    inputmode: kind.inputMode ?? "text",
    autocomplete: "off",
    spellcheck: "false",
  };
  for (const pair of Object.entries(attributes)) input.setAttribute(...pair);
  input.value = textOf(value);
  // A Chinese character is as wide as two digits.
  const digits = input.value.replace(/[\u2e80-\uffef]/g, "00").length;
  if (!kind.choices) input.style.width = `${Math.min(WIDEST_FIELD, Math.max(3, digits) + 1)}ch`;
  input.classList.toggle("long", digits > LONG_VALUE);
  knob.classList.toggle("changed", original !== undefined && value !== original.value);

  let before = input.value;
  input.onfocus = () => {
    before = input.value;
    if (input instanceof HTMLInputElement) input.select();
  };
  input.onchange = () => {
    const isOriginal = original !== undefined && input.value === textOf(original.value);
    const code = codeFor(kind, input.value, original);
    const isTaken = code !== undefined && host.set(code);
    knob.classList.toggle("changed", isTaken && !isOriginal);
    input.setAttribute("aria-invalid", String(!isTaken));
    if (!isTaken) host.complain(`${name}：${kind.complaint}`);
    // The keys go back to the slides.
    if (kind.choices) input.blur();
  };
  input.onkeydown = (event) => {
    if (event.key === "Escape") input.value = before;
    if (event.key !== "Enter" || isComposing(event)) return;
    event.stopPropagation();
    input.blur();
  };
  return knob;
}
