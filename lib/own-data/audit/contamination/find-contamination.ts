import { checkpoint } from "../../../core/cancellation";
import { describe, formatCount, InputError, warn } from "../../../core/errors";
import { checkOptions } from "../../../core/options";
import { withProgress } from "../../../core/progress";
import { sum } from "../../../core/statistics";
import { chooseCopies } from "./coincidences";
import { type LetterReader, letterReader, weightOf } from "./letters";
import { countSharedPieces, makeProbe, type Passage, type Probe } from "./probes";
import { search } from "./search";

const WHERE = "findContamination";
/** 24 letters, or 8 Chinese characters. Anyone might write a shorter text, so finding it would prove nothing. */
const MIN_WEIGHT = 24;
const MAX_LETTERS = 10_000;
const MAX_TEST_LETTERS = 20_000_000;
/** The corpus is read so many letters at a time. */
const STRETCH = 2 ** 16;

export interface ContaminationMatch {
  /** The position of the text in `test`, and the text. */
  row: number;
  text: string;
  /** The evidence: `corpus[document].slice(start, end)`, from its first matching letter to its last. */
  passage: string;
  document: number;
  start: number;
  end: number;
  /** How many letters differ, apart from punctuation, spaces, case and width. */
  edits: number;
}

export interface Contamination {
  kind: "contamination";
  /** The test texts that occur in the corpus, ascending. */
  rows: number[];
  /** For each of `rows`, its closest passage. */
  matches: ContaminationMatch[];
  /** Not in `rows`: texts of stock phrases whose close passage may be a coincidence. Read these yourself. */
  doubtful: ContaminationMatch[];
  /** Not searched for: the texts of fewer than 24 letters or 8 Chinese characters. */
  tooShort: number[];
  /** How many test texts there were. */
  size: number;
}

function checkTexts(name: string, texts: unknown): void {
  if (!Array.isArray(texts) || texts.length === 0) {
    throw new InputError(WHERE, `${name} is ${describe(texts)}. Use an array of one or more texts.`);
  }
  const bad = texts.findIndex((text) => typeof text !== "string");
  if (bad >= 0) throw new InputError(WHERE, `${name}[${bad}] is ${describe(texts[bad])}. Use a text, or "".`);
}

/** One probe for each different test text that is long enough to look for. */
async function readTests(test: readonly string[], read: LetterReader) {
  const probes = new Map<string, Probe>();
  const tooShort: number[] = [];
  let total = 0;
  for (const [row, text] of test.entries()) {
    await checkpoint();
    const { codes } = read(text);
    total += codes.length;
    if (codes.length > MAX_LETTERS || total > MAX_TEST_LETTERS) {
      throw new InputError(
        WHERE,
        `test[${row}] passes the limit of ${formatCount(MAX_LETTERS)} letters a text, or ` +
          `${formatCount(MAX_TEST_LETTERS)} in all. Search in parts, or see whether test and corpus are swapped.`,
      );
    }
    const key = String.fromCharCode(...codes);
    if (weightOf(codes) < MIN_WEIGHT) tooShort.push(row);
    else if (probes.has(key)) probes.get(key)!.rows.push(row);
    else probes.set(key, makeProbe([row], codes.slice()));
  }
  return { probes: [...probes.values()], tooShort };
}

/**
 * Which test texts occur in a corpus, such as a language model's training text? It finds a text inside a long
 * document, in Chinese or English, whatever the punctuation, spaces, case and width, and with up to 15% of its
 * own wording changed. It does not find a paraphrase, a translation or a part of a text, so finding nothing
 * does not prove a test set clean. The time grows in step with the corpus.
 *
 * @example
 * const test = ["床前明月光，疑是地上霜。", "白日依山尽，黄河入海流。"];
 * const { rows, matches } = await findContamination({ test, corpus: ["他抬头念道：白日依山近 黄河入海流！众人叫好。"] });
 * [rows, matches[0].passage]; // [[1], "白日依山近 黄河入海流"]
 */
export async function findContamination(options: {
  /** The test questions. */
  test: readonly string[];
  /** The documents, or a single one. A copy must lie within one document. */
  corpus: readonly string[] | string;
}): Promise<Contamination> {
  checkOptions(WHERE, options, ["test", "corpus"]);
  const { test } = options;
  const documents = typeof options.corpus === "string" ? [options.corpus] : options.corpus;
  checkTexts("test", test);
  checkTexts("corpus", documents);

  const characters = sum(documents.map((text) => text.length));
  // Room on the bar for the second pass, which only texts of stock phrases need.
  return withProgress("查找污染", 1.25 * characters, async (step) => {
    const read = letterReader(STRETCH);
    const { probes, tooShort } = await readTests(test, read);
    if (tooShort.length > 0) {
      const count = `${formatCount(tooShort.length)} of ${formatCount(test.length)} test texts`;
      warn(
        WHERE,
        `${count} are too short to tell a copy from chance, and were not searched for. See tooShort.`,
      );
    }
    await countSharedPieces(probes);
    const overlap = 2 * probes.reduce((longest, { codes }) => Math.max(longest, codes.length), 1);
    const corpus = { documents, read, overlap, step };
    await search(probes, corpus);
    const { copies, doubtful } = await chooseCopies(probes, { ...corpus, step: (count) => step(count / 4) });

    const listed = (found: Map<Probe, Passage>): ContaminationMatch[] =>
      [...found]
        .flatMap(([{ rows }, { document, start, end, edits }]) => {
          const passage = documents[document].slice(start, end);
          return rows.map((row) => ({ row, text: test[row], passage, document, start, end, edits }));
        })
        .sort((a, b) => a.row - b.row);
    const matches = listed(copies);
    const rows = matches.map(({ row }) => row);
    return { kind: "contamination", rows, matches, doubtful: listed(doubtful), tooShort, size: test.length };
  });
}
