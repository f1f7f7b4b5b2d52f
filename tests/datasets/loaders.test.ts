import { expect, test } from "vitest";
import { mean, range, sum } from "../../lib/core/statistics";
import {
  loadBreastCancer,
  loadCars,
  loadCo2,
  loadDigits,
  loadGapminder,
  loadIris,
  loadPenguins,
  loadPoems,
  loadSentences,
  loadWine,
} from "../../lib/datasets/loaders";
import { expectClose } from "../evaluation/helpers";
import reference from "../reference/expected/scores.json";

test.each([
  ["loadIris", loadIris, 150],
  ["loadCars", loadCars, 392],
  ["loadSentences", loadSentences, 1000],
  ["loadGapminder", loadGapminder, 682],
  ["loadCo2", loadCo2, 741],
  ["loadWine", loadWine, 178],
  ["loadBreastCancer", loadBreastCancer, 569],
  ["loadDigits", loadDigits, 1797],
  ["loadPenguins", loadPenguins, 342],
  ["loadPoems", loadPoems, 398],
])("%s gives complete rows, and a fresh copy on every call", (_, load, nRows) => {
  const data = load();
  const original = structuredClone(data);
  expect([data.X.length, data.y.length]).toEqual([nRows, nRows]);
  const isFilled = (value) => Number.isFinite(value) || (typeof value === "string" && value !== "");
  expect(Object.values(data).flat(2).every(isFilled)).toBe(true);

  if (Array.isArray(data.X[0])) data.X[0].fill(0);
  for (const column of Object.values(data)) column.length = 0;
  expect(load()).toEqual(original);
});

test("iris is sorted by species, with the column totals of Fisher's table", () => {
  const { X, y } = loadIris();
  expect(y).toEqual(range(150).map((i) => Math.floor(i / 50)));
  expect(range(4).map((j) => sum(X.map((row) => row[j])).toFixed(1))).toEqual([
    "876.5",
    "458.6",
    "563.7",
    "179.9",
  ]);
});

test("the cars have the means of ISLP's Auto data", () => {
  const { X, y } = loadCars();
  expect([mean(X.flat()).toFixed(2), mean(y).toFixed(2)]).toEqual(["104.47", "23.45"]);
});

test("each source has its own sentences, half of them positive", () => {
  const [films, restaurants] = [loadSentences({ source: "imdb" }), loadSentences({ source: "yelp" })];
  expect([sum(films.y), sum(restaurants.y), restaurants.X.length]).toEqual([500, 500, 1000]);
  const phones = loadSentences({ source: "amazon" });
  expect([sum(phones.y), phones.X.length]).toEqual([500, 1000]);
  expect(restaurants.X.filter((text) => films.X.includes(text))).toEqual([]);
  expect(() => loadSentences({ source: "../package" })).toThrow('Use "imdb" or "yelp" or "amazon".');
});

test("Gapminder has 11 years of each of 62 countries, and a country stays in its region", () => {
  const { y, groups, years } = loadGapminder();
  const distinct = (values) => new Set(values).size;
  expect([distinct(groups), distinct(years), distinct(y)]).toEqual([62, 11, 6]);
  expect(distinct(groups.map((country, i) => `${country} ${years[i]}`))).toBe(682);
  expect(distinct(groups.map((country, i) => `${country} ${y[i]}`))).toBe(62);
  expect(y[groups.indexOf("China")]).toBe("East Asia & Pacific");
});

test("the CO₂ readings are in time order", () => {
  const { X, dates } = loadCo2();
  expect(dates).toEqual([...new Set(dates)].sort());
  expect(X.flat()).toEqual(range(741));
});

test.each(Object.entries({ loadWine, loadBreastCancer, loadDigits }))(
  "%s equals scikit-learn's",
  (name, load) => {
    const { X, y, featureNames, targetNames } = load();
    const { totals, ...names } = reference.datasets[name];
    expect({ featureNames, targetNames }).toEqual(names);
    const weighted = (column) => sum(column.map((value, i) => value * (i + 1)));
    expectClose([...featureNames.map((_, j) => X.map((row) => row[j])), y].map(weighted), totals);
  },
);

test("the penguins are sorted by species", () => {
  expect(loadPenguins().y).toEqual([151, 68, 123].flatMap((count, label) => Array(count).fill(label)));
});

test("the poems are distinct, and hold only verse", () => {
  const { X, authors } = loadPoems();
  expect(new Set(X).size).toBe(X.length);
  expect([...X, ...authors].filter((text) => /[^\p{Script=Han}，。？！；：、\n]/u.test(text))).toEqual([]);
});
