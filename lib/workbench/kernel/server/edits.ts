import type { Script } from "../channel";

interface Edit {
  start: number;
  end: number;
  text: string;
  /** Decides between edits at one place: what closes comes first, then what opens, then what replaces. */
  rank: number;
  /** The offset that errors in `text` point to. */
  origin: number;
}

/** Changes to a text, made all at once. Where wrappers nest, add the outer one first. */
export class Edits {
  private readonly edits: Edit[] = [];

  constructor(private readonly original: string) {}

  replace(start: number, end: number, text: string, rank = Infinity): void {
    this.edits.push({ start, end, text, rank, origin: start });
  }

  /** Adds text before all other edits, after what was prepended earlier. */
  prepend(text: string, origin = 0): void {
    this.edits.push({ start: 0, end: 0, text, rank: Number.MIN_SAFE_INTEGER + this.edits.length, origin });
  }

  open(at: number, text: string): void {
    this.replace(at, at, text, this.edits.length);
  }

  close(at: number, text: string): void {
    this.replace(at, at, text, -1 - this.edits.length);
  }

  wrap(start: number, end: number, before: string, after: string): void {
    this.open(start, before);
    this.close(end, after);
  }

  /** The edited text, and where its pieces came from. `lineAt` gives a line for an offset of the original. */
  apply(lineAt: (offset: number) => number): { text: string; lines: Script["lines"] } {
    const lines: Script["lines"] = [[]];
    let text = "";
    let lineStart = 0;
    const append = (piece: string, origin: number) => {
      const [marks, line] = [lines.at(-1)!, lineAt(origin)];
      if (marks.at(-1)?.[1] !== line) marks.push([text.length - lineStart + 1, line]);
      text += piece;
      if (piece !== "\n") return;
      lines.push([]);
      lineStart = text.length;
    };
    let copied = 0;
    const copyUpTo = (end: number) => {
      for (const token of this.original.slice(copied, end).matchAll(/[\p{ID_Continue}$]+|[^]/gu)) {
        append(token[0], copied + token.index);
      }
    };
    for (const edit of this.edits.toSorted((a, b) => a.start - b.start || a.rank - b.rank)) {
      copyUpTo(edit.start);
      append(edit.text, edit.origin);
      copied = edit.end;
    }
    copyUpTo(this.original.length);
    return { text, lines };
  }
}
