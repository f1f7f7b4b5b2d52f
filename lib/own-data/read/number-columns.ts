import { describe } from "../../core/errors";
import { quote } from "../../core/question";
import { type Column, type Convert, mayFit, noneIsOdd } from "./column";
import type { NamedGrid } from "./grid";
import { type DecimalMark, isPlainNumber, markOf, readNumber, unitOf } from "./numbers";
import type { Source } from "./source";

/** How the file as a whole writes numbers. */
export interface NumberStyle {
  delimiter: string | undefined;
  /** The decimal marks that its columns of numbers prove, judging by their first rows. */
  marks: Set<unknown>;
}

const isNumber = (text: string): boolean => (readNumber(text, ".") ?? readNumber(text, ",")) !== undefined;

export function numberStyleOf({ names, rows, delimiter }: NamedGrid): NumberStyle {
  const sample = rows.slice(0, 500);
  const marks = names.flatMap((_, j) => {
    const texts = sample.flatMap(({ [j]: cell }) =>
      typeof cell === "string" && /\d/.test(cell) ? [cell.trim()] : [],
    );
    return texts.every(isNumber) ? texts.map(markOf) : [];
  });
  return { delimiter, marks: new Set(marks) };
}

/** The column's own numbers decide, then the other columns', then the delimiter. Else the user must. */
function chooseDecimal(source: Source, column: Column, { delimiter, marks }: NumberStyle): DecimalMark {
  if (source.options.decimal) return source.options.decimal;
  const { name, lineOf } = column;
  const texts = column.texts.filter((text) => /[.,．，]/.test(text));
  if (texts.some((text) => markOf(text) === ".")) return ".";
  if (texts.some((text) => markOf(text) === ",")) return marks.has(".") && delimiter !== ";" ? "." : ",";
  const unclear = texts.find((text) => markOf(text) === "either");
  if (unclear === undefined) return ".";
  if (marks.has(".") !== marks.has(",")) return marks.has(".") ? "." : ",";
  // Where the decimal mark is a comma, the delimiter is not; and there 1.280 goes with a semicolon.
  if (delimiter === "," || (delimiter !== ";" && !/[,，]/.test(unclear))) return ".";
  if (!column.texts.every(isNumber)) return ".";
  const [point, comma] = [readNumber(unclear, "."), readNumber(unclear, ",")];
  throw source.error({
    text: `${quote(name)}列的${quote(unclear)}有两种读法：以句点为小数点是 ${point}，以逗号为小数点是 ${comma}。`,
    message: `${describe(unclear)} in "${name}" may be ${point} or ${comma}. Name the decimal mark with { decimal: "." } or { decimal: "," }.`,
    line: lineOf(unclear),
    question: {
      option: "decimal",
      text: "这个文件用什么作小数点？",
      choices: [
        { label: "句点", value: "." },
        { label: "逗号", value: "," },
      ],
    },
  });
}

export async function asNumbers(
  source: Source,
  column: Column,
  style: NumberStyle,
): Promise<Convert | undefined> {
  const { name, texts, lineOf } = column;
  if (column.booleans > 0 || !mayFit(column, isNumber)) return undefined;
  const decimal = chooseDecimal(source, column, style);
  const spelled = decimal === "." ? await source.filter(texts, (text) => !isPlainNumber(text)) : texts;
  const odd = await source.filter(spelled, (text) => readNumber(text, decimal) === undefined);
  if (!noneIsOdd(source, column, "number", odd)) return undefined;

  const units = [...new Set(spelled.map(unitOf).filter(Boolean))];
  if (units.length > 1) {
    source.notice("mixed-column", {
      text: `${quote(name)}列混用了 ${units.join(" 和 ")}，整列只好当作文字。请统一单位。`,
      message: `"${name}" stays text, because it mixes ${units.join(" and ")}. Use one unit.`,
      column: name,
      affectsVerdict: true,
    });
    return undefined;
  }
  const guessedComma = decimal === "," && style.delimiter !== ";" && !source.options.decimal;
  const value = style.delimiter
    ? spelled.find((text) => unitOf(text) || (guessedComma && text.includes(",")))
    : texts[0];
  if (value !== undefined) {
    const number = readNumber(value, decimal);
    source.notice("retyped", {
      text: `${quote(name)}列的文字已读成数字。`,
      example: `如${quote(value)}读成 ${number}。`,
      message: `read the text in "${name}" as numbers (${describe(value)} as ${number}). Pass { asText: ["${name}"] } to keep it as written.`,
      column: name,
      line: lineOf(value),
      value,
    });
  }
  return (cell) => (typeof cell === "string" ? readNumber(cell, decimal)! : cell);
}
