// `node contamination-worker.mjs English|Chinese|reviews MEGABYTES`: one search, and its cost as JSON.
import { lib } from "./library.mjs";
import { disguise, isLong } from "./planted.mjs";

const [QUESTIONS, PLANTED] = [10_000, 500];
const [kind, megabytes] = [process.argv[2], Number(process.argv[3])];
const random = lib.createRandom(0);

/**
 * Makes texts in which each token is one that followed it in real text, so they are full of common phrases.
 * @param {string[]} tokens @param {string} space
 */
function babbler(tokens, space) {
  /** @type {Map<string, string[]>} */
  const followers = new Map(tokens.map((token) => [token, []]));
  tokens.forEach((token, i) => followers.get(token)?.push(tokens[(i + 1) % tokens.length]));
  return () => {
    let token = random.choice(tokens);
    return lib
      .range(random.randint(24, 60))
      .map(() => (token = random.choice(followers.get(token) ?? tokens)))
      .join(space);
  };
}

/** @returns {{ test: string[], next: () => string }} */
function makeTexts() {
  if (kind === "reviews") {
    const { X } = lib.makeReviews({ n: 200_000, language: "zh", randomState: 0 });
    const others = X.slice(30_000);
    return { test: X.slice(0, 30_000).filter(isLong).slice(0, QUESTIONS), next: () => random.choice(others) };
  }
  const english = /** @type {const} */ (["imdb", "yelp", "amazon"]).flatMap(
    (source) => lib.loadSentences({ source }).X,
  );
  const next =
    kind === "English"
      ? babbler(english.join(" ").split(" "), " ")
      : babbler([...lib.loadPoems().X.join("")], "");
  return { test: lib.range(QUESTIONS).map(next), next };
}

const { test, next } = makeTexts();
if (test.length < QUESTIONS) throw new Error(`There are only ${test.length} questions.`);
/** @type {string[]} */
const corpus = [];
for (let bytes = 0; bytes < megabytes * 1e6; bytes += Buffer.byteLength(corpus[corpus.length - 1])) {
  corpus.push(lib.range(100).map(next).join(" "));
}
for (const text of test.slice(0, PLANTED))
  corpus[random.randint(corpus.length)] += disguise(text, 2, random) + next();

const [start, cpuStart] = [performance.now(), process.cpuUsage()];
const { rows } = await lib.findContamination({ test, corpus });
const { user, system } = process.cpuUsage(cpuStart);
const found = rows.filter((row) => row < PLANTED).length;
console.log(
  JSON.stringify({
    seconds: (performance.now() - start) / 1000,
    cpuSeconds: (user + system) / 1e6,
    peakBytes: process.resourceUsage().maxRSS * 1024,
    found,
    falseAlarms: rows.length - found,
  }),
);
