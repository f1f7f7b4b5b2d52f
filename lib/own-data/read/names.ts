import { tidyName } from "../../core/column-names";
import { describe } from "../../core/errors";
import { quote } from "../../core/question";
import { isBlank, type NamedGrid } from "./grid";
import type { Source } from "./source";

/** A tidy name of its own for each column, or undefined for one with neither a name nor a value. */
export function nameColumns(source: Source, { names, rows, lines }: NamedGrid): (string | undefined)[] {
  const written = names.map(tidyName);
  const inFile = new Set(written);
  const taken = new Set<string>();
  const nextSuffix = new Map<string, number>();
  return written.map((name, j) => {
    const first = name ? 0 : rows.findIndex((row) => !isBlank(row[j]));
    if (first === -1) return undefined;
    const stem = name || `列${j + 1}`;
    let column = stem;
    while (taken.has(column) || (column !== name && inFile.has(column))) {
      const suffix = nextSuffix.get(stem) ?? 2;
      nextSuffix.set(stem, suffix + 1);
      column = `${stem}_${suffix}`;
    }
    taken.add(column);
    if (column === name) return column;

    const isPastEnd = written.slice(j).every((other) => other === "");
    if (isPastEnd && rows.filter((row) => !isBlank(row[j])).length < rows.length / 2) {
      const value = String(rows[first][j]);
      source.notice("stray-cells", {
        text: `有内容落在表头之外，放进了${quote(column)}。可能是这一行的文字里含有分隔符，请核对。`,
        example: `那里写着${quote(value)}。`,
        message: `${describe(value)} lies beyond the header, in a column called "${column}". Check whether a text in this row holds the delimiter.`,
        column,
        line: lines[first],
        value,
      });
    } else {
      source.notice("renamed", {
        text: `第 ${j + 1} 列${name ? `与前面的${quote(name)}重名` : "没有列名"}，现在叫${quote(column)}。`,
        message: `column ${j + 1} ${name ? `repeats the name "${name}"` : "has no name"}, and is called "${column}".`,
        column,
      });
    }
    return column;
  });
}
