/** Keeps a runaway loop's output from freezing the page, and from being saved into the lesson. */
import type { Publication } from "../channel";

interface Amount {
  lines: number;
  characters: number;
  displays: number;
  displayCharacters: number;
}

/** What one cell may show. */
const MOST: Amount = { lines: 25_000, characters: 2e6, displays: 500, displayCharacters: 5e7 };
/** What it may keep if it had to be interrupted. */
const MOST_IF_STOPPED: Amount = { lines: 2000, characters: 2e5, displays: 50, displayCharacters: 5e6 };
/** What stays of an output beyond those. */
const HEAD: Amount = { lines: 20, characters: 2000, displays: 5, displayCharacters: 5e5 };

const CUT = "\n…… 输出太多，只保留开头的一部分。如果代码停不下来，请点工具栏上的 ■。\n";

const exceeds = (amount: Amount, limit: Amount): boolean =>
  (Object.keys(limit) as (keyof Amount)[]).some((key) => amount[key] > limit[key]);

/** Measures one cell's output. */
export class OutputCap {
  isFull = false;
  private readonly total: Amount = { lines: 0, characters: 0, displays: 0, displayCharacters: 0 };
  private readonly head: Publication[] = [];

  /** Whether the cap applies to a message. Errors and progress always pass. */
  static covers(type: string): boolean {
    return ["stream", "display_data", "execute_result"].includes(type);
  }

  /** `size` is the message's length as JSON. */
  count({ type, content }: Publication, size: number): void {
    const { total, head } = this;
    const hasRoom = !exceeds(total, HEAD);
    if (type === "stream") {
      const { name, text } = content as { name: string; text: string };
      if (hasRoom) {
        const start = [...text].slice(0, HEAD.characters - total.characters).join("");
        head.push({
          type,
          content: { name, text: start.split(/(?<=\n)/, HEAD.lines - total.lines).join("") },
        });
      }
      total.lines += text.split("\n").length - 1;
      total.characters += text.length;
    } else {
      total.displays++;
      total.displayCharacters += size;
      if (!exceeds(total, HEAD)) head.push({ type, content });
    }
    this.isFull = exceeds(total, MOST);
  }

  get isTooMuchIfStopped(): boolean {
    return exceeds(this.total, MOST_IF_STOPPED);
  }

  /** The messages that replace all that the cell has shown with its beginning and a notice. */
  replacement(): Publication[] {
    const notice = { type: "stream", content: { name: "stderr", text: CUT } };
    return [{ type: "clear_output", content: { wait: false } }, ...structuredClone(this.head), notice];
  }
}
