/** Harm that a spreadsheet has done to a column before we read it. It cannot be undone, only pointed out. */
import { describe } from "../../core/errors";
import { quote } from "../../core/question";
import type { Column } from "./column";
import { spreadSample } from "./grid";
import type { Source } from "./source";

const ID_NAME =
  /号|码|证|卡|账户|帐户|手机|电话|(?<![a-z])(id|no|number|code|card|phone|account|isbn|ean|imei)s?(?![a-z])/i;
const DATE_NAME =
  /日期|时间|生日|date(?![a-z])|birth|(?<![a-z])(day|joined|created|updated|start|end)(?![a-z])/i;

/** Excel shows 12 or more digits as 6.21226E+17 and saves that in a CSV file. It never keeps more than 15. */
export function pointOutRoundedIds(source: Source, { name, texts, numbers, lineOf }: Column): void {
  const isNamedId = ID_NAME.test(name.replace(/([a-z])([A-Z])/g, "$1 $2"));
  const shortened = texts.filter(
    (text) => text.length < 13 && /^\d([.,]\d{1,5})?E\+(1[1-9]|2\d)$/.test(text),
  );
  const long = texts.filter((text) => text.length > 15 && text.length < 30 && /^\d+$/.test(text));
  const zeroed =
    long.every((text) => /^0+$/.test(text.slice(15))) && (long[0]?.length > 17 || long.length > 3)
      ? long
      : [];
  const rounded = [...shortened, ...numbers.filter((number) => number >= 1e15), ...zeroed];
  if (rounded.length === 0) return;
  // Amounts can be as large, but they differ in length.
  const digitsOf = (cell: string | number): number =>
    Math.floor(Math.log10(Number(String(cell).replace(",", "."))));
  const isOneLength =
    new Set(
      spreadSample([...texts, ...numbers], 400)
        .map(digitsOf)
        .filter(Number.isFinite),
    ).size === 1;
  if (!isNamedId && !(isOneLength && !/time|时间/i.test(name))) return;
  const value = String(rounded[0]);
  source.notice("rounded-ids", {
    text: `${quote(name)}列有 ${rounded.length} 个长编号的末几位已被 Excel 舍去，不同的编号可能变得相同。请从源头重新导出，并把这一列设为文本。`,
    example: `那里写着 ${value}。`,
    message: `Excel has rounded away the last digits of ${rounded.length} values in "${name}", such as ${describe(value)}, so different IDs may now be equal. Export the column again, as text.`,
    column: name,
    line: lineOf(rounded[0]),
    value,
    affectsVerdict: true,
  });
}

/** A spreadsheet that loses a date's format leaves its count of days since 1900. */
export function pointOutSerialDates(source: Source, { name, texts, numbers }: Column): void {
  const isSerial = (cell: string | number): boolean => Number(cell) > 25_000 && Number(cell) < 60_000;
  if (!DATE_NAME.test(name) || !texts.every(isSerial) || !numbers.every(isSerial)) return;
  source.notice("serial-dates", {
    text: `${quote(name)}列是数字，可能是 Excel 记的天数。这里仍按数字处理，先后顺序不变。`,
    message: `"${name}" holds numbers that may be Excel's day counts. They stay numbers, in the same order.`,
    column: name,
  });
}
