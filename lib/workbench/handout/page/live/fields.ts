/** The form above a `parameters` cell. The cell's code is the only record of the values. */
import type { Failure } from "../../../cell/report";
import { add, addButton, addPicker, isComposing } from "../dom";
import { blame } from "./blame";
import { codeFor, kindOf, shownAs, stringIn } from "./field-kinds";
import { findParameters, type Parameter, withValue } from "./parameters";

export interface FieldsHost {
  source(): string;
  edit(source: string): void;
  runAll(): void;
  /** The parameters that get a file picker. */
  fileParameters: string[];
  /** Keeps a file for the cells, and gives the name under which they can read it. */
  takeFile(parameter: string, file: File): string;
  /** Where the file of this name comes from, if it is to be had. */
  originOf(name: string): "handout" | "reader" | undefined;
}

const FILE_NOTES = {
  handout: "这是讲义自带的文件。也可以换成你自己的 CSV 或 Excel 表格，它不会离开这台设备。",
  reader: "这是你选的文件，它不会离开这台设备。",
  missing: "还没有这个文件，请点“选择文件”。页面不保存你的文件，刷新后要重新选择。",
};

let fieldCount = 0;

export class Fields {
  private readonly list: HTMLElement;
  /** The source that the fields show. */
  private shown?: string;
  private undoBlame?: () => void;
  /** By the parameters' names: puts a complaint beside the field, and gives its input. */
  private readonly complainers = new Map<string, (complaint: string) => HTMLElement>();

  constructor(
    readonly element: HTMLElement,
    private readonly original: string,
    private readonly host: FieldsHost,
  ) {
    add(element, "p", "fields-title", "参数");
    this.list = add(element, "div", "field-list");
    add(element, "p", "fields-lead", "改一改，再点下方的“运行全部”，整课的数字、图表和结论都会重新计算。");
  }

  /** Follows a change that was made elsewhere. With `afresh`, half-typed values go too. */
  refresh(afresh = false): void {
    const source = this.host.source();
    if (source === this.shown && !afresh) return;
    this.shown = source;
    this.list.textContent = "";
    this.complainers.clear();
    const originals = findParameters(this.original);
    for (const parameter of findParameters(source)) {
      this.addField(
        parameter,
        originals.find(({ name }) => name === parameter.name),
      );
    }
  }

  /** A field whose text is no value. */
  faulty(): HTMLElement | null {
    return this.list.querySelector("[aria-invalid=true]");
  }

  /** If an error is about one of these parameters, shows it beside that field. */
  takeBlame(error: Failure): { name: string; input: HTMLElement } | undefined {
    const blamed = blame(error, findParameters(this.host.source()));
    const input = blamed && this.complainers.get(blamed.name)?.(blamed.complaint);
    return input && { name: blamed.name, input };
  }

  /** A value may have become right by a change elsewhere, such as another file. */
  dropBlame(): void {
    this.undoBlame?.();
    this.undoBlame = undefined;
  }

  private addField(parameter: Parameter, original: Parameter | undefined): void {
    const { name, above, beside, value } = parameter;
    const kind = kindOf(parameter, original);
    const id = `field-${++fieldCount}`;
    if (above && beside) add(this.list, "p", "field-heading", above);
    const field = add(this.list, "div", kind.choices || kind.inputMode ? "field short" : "field");
    add(field, "label", "", name).htmlFor = id;
    const entry = add(field, "div", "field-entry");
    const input = kind.choices ? add(entry, "select", "") : add(entry, "input", "");
    const textOf = (code: string) => shownAs(kind, code);
    for (const text of kind.choices?.map(textOf) ?? []) add(input, "option", "", text).value = text;
    const notes = Object.assign(add(field, "p", "field-notes", beside || above), { id: `${id}-notes` });
    const remark = add(notes, "span", "field-remark");
    const attributes = {
      id,
      "aria-describedby": notes.id,
      inputmode: kind.inputMode ?? "text",
      enterkeyhint: "go",
      placeholder: kind.placeholder ?? "",
    };
    const asTyped = { autocomplete: "off", autocapitalize: "off", autocorrect: "off", spellcheck: "false" };
    for (const pair of Object.entries({ ...attributes, ...asTyped })) input.setAttribute(...pair);
    input.value = textOf(value);

    const isFile = this.host.fileParameters.includes(name);
    let described: string | undefined;
    const describe = (code: string | undefined): void => {
      described = code;
      const path = isFile && code && stringIn(code);
      const origin = path ? (this.host.originOf(path) ?? "missing") : undefined;
      const isChanged = original !== undefined && code !== original.value;
      input.setAttribute("aria-invalid", String(code === undefined));
      field.classList.toggle("changed", isChanged);
      field.classList.toggle("wrong", code === undefined || origin === "missing");
      if (code === undefined) remark.textContent = kind.complaint;
      else if (origin) remark.textContent = FILE_NOTES[origin];
      else remark.textContent = isChanged ? `原来是 ${textOf(original.value) || "空的"}` : "";
    };
    const onInput = (): void => {
      const code = codeFor(kind, input.value, original);
      const source = code && withValue(this.host.source(), name, code);
      describe(source ? code : undefined);
      if (source) this.host.edit((this.shown = source));
    };
    describe(value);
    this.complainers.set(name, (complaint) => {
      field.classList.add("wrong");
      remark.textContent = complaint;
      this.undoBlame = () => describe(described);
      return input;
    });
    input.oninput = input.onchange = onInput;
    input.onkeydown = (event) => {
      if (event.key === "Enter" && !kind.choices && !isComposing(event)) this.host.runAll();
    };
    if (!isFile) return;

    const pick = addPicker(entry, (file) => {
      input.value = textOf(JSON.stringify(this.host.takeFile(name, file)));
      onInput();
    });
    addButton(entry, "选择文件", pick);
  }
}
