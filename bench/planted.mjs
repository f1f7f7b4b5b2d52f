// Test sets with some texts planted in a corpus, for findContamination's benchmark and its tests.

/** @typedef {typeof import("../lib/index.js")} Lib */
/** @typedef {import("../lib/index.js").Random} Random */
/** @typedef {{ test: string[], others: string[] }} Texts */

const INSTRUCTION =
  "Read the following sentence from a customer's review with care. Then decide whether the writer is pleased or " +
  "displeased, and answer with a single word. Do not explain your answer. The sentence is: ";

/** @param {string} text Long enough for three edits: 20 Chinese characters or 40 letters. */
export const isLong = (text) =>
  text.replace(/[^a-z\p{Script=Han}]/giu, "").replace(/[^a-z]/gi, "xx").length >= 40;

/** @param {string[]} texts @param {number} size @param {Random} random @returns {Texts} */
function divide(texts, size, random) {
  const distinct = random.shuffle([...new Set(texts)]);
  const test = new Set(distinct.filter(isLong).slice(0, size));
  return { test: [...test], others: distinct.filter((text) => !test.has(text)) };
}

/** @param {Lib} lib */
const sentences = (lib) =>
  /** @type {const} */ (["imdb", "yelp", "amazon"]).flatMap((source) => lib.loadSentences({ source }).X);

/** @type {Record<string, (lib: Lib, random: Random) => Texts>} */
export const KINDS = {
  "Tang and Song poems": (lib, random) => divide(lib.loadPoems().X, 200, random),
  "Real review sentences": (lib, random) => divide(sentences(lib), 500, random),
  "The same, each after one long instruction": (lib, random) => {
    const { test, others } = divide(sentences(lib), 500, random);
    return { test: test.map((text) => INSTRUCTION + text), others: others.map((text) => INSTRUCTION + text) };
  },
  "Synthetic reviews of stock phrases, English": (lib, random) =>
    divide(lib.makeReviews({ n: 5000, randomState: random.seed() }).X, 500, random),
  "Synthetic reviews of stock phrases, Chinese": (lib, random) =>
    divide(lib.makeReviews({ n: 5000, language: "zh", randomState: random.seed() }).X, 500, random),
};

/**
 * The text in capitals of full width with other punctuation, and with letters changed, dropped or added.
 * @param {string} text @param {number} edits @param {Random} random
 */
export function disguise(text, edits, random) {
  const characters = [...text];
  const letters = characters.flatMap((character, i) => (/\p{L}/u.test(character) ? [i] : []));
  for (const i of random.shuffle(letters).slice(0, edits)) {
    const [first, count] = /[a-z]/i.test(characters[i]) ? [0x61, 26] : [0x4e00, 5000];
    const other = String.fromCharCode(first + random.randint(count));
    characters[i] = random.choice([other, other, "", characters[i] + other]);
  }
  return characters
    .join("")
    .toUpperCase()
    .replace(/\p{P}/gu, () => random.choice([" ", "、", "", "\n"]))
    .replace(/[A-Z0-9]/g, (letter) => String.fromCharCode(letter.charCodeAt(0) + 0xfee0));
}

/**
 * Plants the first `planted` test texts among the others, in documents of 100 texts, and searches.
 * @param {Lib} lib @param {string} kind @param {{ planted: number, edits: number, seed: number }} plan
 */
export async function plantAndFind(lib, kind, { planted, edits, seed }) {
  const random = lib.createRandom(seed);
  const { test, others } = KINDS[kind](lib, random);
  const texts = random.shuffle([
    ...others,
    ...test.slice(0, planted).map((text) => disguise(text, edits, random)),
  ]);
  const corpus = lib
    .range(Math.ceil(texts.length / 100))
    .map((i) => texts.slice(100 * i, 100 * i + 100).join(" "));
  const result = await lib.findContamination({ test, corpus });
  const found = result.rows.filter((row) => row < planted).length;
  return { result, found, falseAlarms: result.rows.length - found, clean: test.length - planted };
}
