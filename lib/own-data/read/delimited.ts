import type { Options } from "csv-parse/sync";
import { packages } from "../../core/platform/packages";
import type { Question } from "../../core/question";
import { findAlignment, mayBeAligned, readAligned } from "./aligned";
import { ANY_WIDTH, parseRows } from "./csv-rows";
import { type Grid, isBlank, mostCommon } from "./grid";
import type { Source } from "./source";

const DELIMITERS = ["\t", ";", ",", "|"];

const QUOTES: Question = {
  option: "quotes",
  text: '文件里的引号（"）是做什么用的？',
  choices: [
    { label: "只是普通的字符", value: false },
    { label: "用来括起一个字段", value: true },
  ],
};

/** The delimiter that cuts the most lines into the same number of fields, if any does. */
function guessDelimiter(text: string): string | undefined {
  const { parse } = packages.csvParse();
  const sample = text.slice(0, 2 ** 16).trim();
  const agreement = (delimiter: string, quote: boolean): number => {
    const lenient = {
      ...ANY_WIDTH,
      relax_quotes: true,
      skip_records_with_error: true,
      skip_empty_lines: true,
    };
    const widths = parse(sample, { ...lenient, delimiter, quote, to: 60 }).map((row) => row.length);
    const usual = mostCommon(widths) ?? 1;
    const share = usual > 1 ? widths.filter((width) => width === usual).length / widths.length : 0;
    if (widths[0] > 1) return share + (widths[0] === usual ? 0.5 : 0.1);
    // Below a title, the header and a row must agree. One column of text with some ";" in it does not.
    return share >= 0.5 && share * widths.length >= 2 ? share : 0;
  };
  // A tab-separated file may have stray quotes, which hide its delimiters from a parser that obeys them.
  const scores = DELIMITERS.map((d) => Math.max(agreement(d, true), d === "\t" ? agreement(d, false) : 0));
  const best = Math.max(...scores);
  if (best > 0) return DELIMITERS[scores.indexOf(best)];
  return agreement("，", true) === 1.5 ? "，" : undefined;
}

function isRectangular(rows: string[][]): boolean {
  const widths = rows.filter((row) => !row.every(isBlank)).map((row) => row.length);
  const usual = mostCommon(widths) ?? 0;
  return widths.slice(widths.indexOf(usual)).every((width) => width === usual);
}

/** Cuts delimited text into fields, so that a stray quote never swallows the rows after it. */
export async function readDelimited(source: Source, text: string): Promise<Grid> {
  // Excel's way to name the delimiter. The line is emptied, not removed, so that line numbers hold.
  const declared = /^"?sep=(.)"?(?=\n)/i.exec(text);
  if (declared) text = text.slice(declared[0].length);
  const { quotes, names, delimiter: given = declared?.[1] } = source.options;
  const found = given ?? guessDelimiter(text);
  const split = !given && mayBeAligned(text, found) && names?.length !== 1 ? findAlignment(text) : undefined;
  if (split) return readAligned(source, text, split);
  const delimiter = found ?? (/\.csv$/i.test(source.path) ? "," : "\t");
  const read = async (options: Options) => ({
    ...(await parseRows(source, text, { delimiter, ...options })),
    delimiter,
  });
  if (quotes === false) return read({ quote: false });

  const strict = await read({ trim: delimiter.trim() !== "" });
  const quotedHeader = /^"[^"\n]*"\t"/.test(text);
  if (delimiter === "\t" && quotes === undefined && (strict.errorLine || !quotedHeader)) {
    // Two stray quotes on different lines make one well-formed field that holds whole rows.
    const holdsRows = (field: string): boolean => field.includes("\n") && field.includes("\t");
    const merged = strict.rows.findIndex((row) => row.some(holdsRows));
    if (!strict.errorLine && merged === -1) return strict;
    const plain = await read({ quote: false });
    if (isRectangular(plain.rows)) {
      if (!strict.errorLine) {
        source.notice("quotes", {
          text: "引号已当作普通字符。",
          question: QUOTES,
          message:
            "took the quotes as ordinary characters. Pass { quotes: true } if they join lines into one field.",
          line: strict.lines[merged],
        });
      }
      return plain;
    }
  }
  if (!strict.errorLine) return strict;

  // A quote inside a field (a 10" pizza) is harmless. One that opens a field and runs over lines is not.
  const relaxed = await read({ relax_quotes: true });
  const runaway = relaxed.rows.findIndex((row) => row.some((f) => f.startsWith('"') && f.includes("\n")));
  if (!relaxed.errorLine && runaway === -1) return relaxed;
  throw source.error({
    text: '有一个字段以引号开头，却没有正确地结束。请补上引号，字段里面的引号要写成 ""。',
    question: QUOTES,
    message:
      'a field opens with " and is not closed properly. Close it and write "" for a quote inside it, or ' +
      "pass { quotes: false } if quotes are ordinary characters in this file.",
    line: runaway === -1 ? relaxed.errorLine : relaxed.lines[runaway],
  });
}
