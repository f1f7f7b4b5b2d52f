/** What a student types beside their code: who they are, and their written answers. */
import type { ExerciseEntry } from "../../handout/manifest";
import { add, all } from "../../handout/page/dom";
import { addMarks, IDENTITY, identityText, marksOf, parseIdentity, writtenText } from "../../lesson/marks";
import type { Notebook } from "../../lesson/notebook";

/** Puts a field beside the blank that paper has, which then shows the field's text. */
function fieldIn<Tag extends "input" | "textarea">(label: Element, tag: Tag, changed: () => void) {
  const field = add(label, tag, "");
  field.oninput = changed;
  // A browser would offer it to whoever comes next.
  field.autocomplete = "off";
  field.maxLength = tag === "input" ? 50 : 20_000;
  // A label's text includes that of the blank.
  field.setAttribute("aria-label", label.firstChild!.textContent!);
  return field;
}

export class Texts {
  /** By the ids of their exercises. */
  readonly essays = new Map<string, HTMLTextAreaElement>();
  private readonly name: HTMLInputElement;
  private readonly number: HTMLInputElement;
  /** Written answers to exercises that an earlier export had. They are shown, and go into the download. */
  private orphans: Record<string, string> = {};
  private readonly leftovers = document.createElement("div");

  constructor(
    article: HTMLElement,
    private readonly exercises: ExerciseEntry[],
    changed: () => void,
  ) {
    [this.name, this.number] = all(".identity label", article).map((label) =>
      fieldIn(label, "input", changed),
    );
    article.firstElementChild!.after(this.leftovers);
    const rooms = all(".essay", article);
    exercises
      .filter(({ isWritten }) => isWritten)
      .forEach(({ id }, i) => this.essays.set(id, fieldIn(rooms[i], "textarea", changed)));
  }

  get all(): Record<string, string> {
    const identity = { name: this.name.value, number: this.number.value };
    const entries = [
      [IDENTITY, identity.name || identity.number ? identityText(identity) : ""],
      ...Array.from(this.essays, ([id, { value }]) => [id, value]),
    ];
    return { ...this.orphans, ...Object.fromEntries(entries.filter(([, text]) => text)) };
  }

  set all(texts: Record<string, string>) {
    const { name, number } = parseIdentity(texts[IDENTITY] ?? "");
    [this.name.value, this.number.value] = [name, number];
    this.essays.forEach((field, id) => (field.value = texts[id] ?? ""));
    this.orphans = Object.fromEntries(
      Object.entries(texts).filter(([id]) => id !== IDENTITY && !this.essays.has(id)),
    );
    this.leftovers.textContent = "";
    for (const text of Object.values(this.orphans)) {
      const box = add(this.leftovers, "aside", "leftover");
      add(box, "p", "", "这是你在旧版讲义里写的回答。新版里已经没有这道题，但下载的笔记本里会有它。");
      add(box, "pre", "", text);
    }
  }

  get isSigned(): boolean {
    return Boolean(this.name.value.trim() && this.number.value.trim());
  }

  writeInto({ cells }: Notebook): void {
    Object.entries(this.all).forEach(([id, text], i) => {
      let cell = cells.find(({ metadata }) => marksOf(metadata).text === id);
      if (!cell) {
        cells.push((cell = { cell_type: "raw", id: `earlier-text-${i}`, metadata: {}, source: "" }));
        addMarks(cell, { text: id });
      }
      const name = this.exercises.find((exercise) => exercise.id === id)?.name ?? "旧版练习";
      cell.source = id === IDENTITY ? text : writtenText(name, text);
    });
  }

  /** Fills the blanks that paper shows. */
  refresh(): void {
    for (const field of [this.name, this.number, ...Array.from(this.essays.values())]) {
      field.previousElementSibling!.textContent = field.value;
    }
  }
}
