import { checkChoice, checkOptions } from "../core/options";
import { platform } from "../core/platform/index";
import type { Dataset } from "../core/types";

/** The records of a file in data/. It is read on every call, so no cell can spoil the data for another. */
function readRecords<Fields>(name: string): Fields[] {
  return JSON.parse(platform.courseData(`${name}.json`));
}

type Named<Row, Label> = Dataset<Row, Label> & { featureNames: string[] };

/**
 * Fisher's 150 iris flowers: four measurements in centimetres, and the species as 0, 1 or 2. The rows are
 * sorted by species, 50 of each.
 *
 * @example
 * const iris = loadIris();
 * [iris.X[0], iris.targetNames[iris.y[0]]]; // [[5.1, 3.5, 1.4, 0.2], "setosa"]
 */
export function loadIris(): Named<number[], number> & { targetNames: string[] } {
  type Measurement = "sepalLength" | "sepalWidth" | "petalLength" | "petalWidth";
  const flowers = readRecords<Record<Measurement, number> & { species: string }>("iris");
  const targetNames = ["setosa", "versicolor", "virginica"];
  return {
    X: flowers.map((flower) => [
      flower.sepalLength,
      flower.sepalWidth,
      flower.petalLength,
      flower.petalWidth,
    ]),
    y: flowers.map((flower) => targetNames.indexOf(flower.species)),
    featureNames: ["sepal length (cm)", "sepal width (cm)", "petal length (cm)", "petal width (cm)"],
    targetNames,
  };
}

/**
 * 392 cars of 1970–1982, for regression: a row is [horsepower], and its label is miles per gallon.
 *
 * @example
 * const cars = loadCars();
 * [cars.X[0], cars.y[0]]; // [[130], 18]
 */
export function loadCars(): Named<number[], number> {
  const cars = readRecords<{ horsepower: number; mpg: number }>("cars");
  return {
    X: cars.map((car) => [car.horsepower]),
    y: cars.map((car) => car.mpg),
    featureNames: ["horsepower"],
  };
}

/**
 * 1,000 real English sentences from film reviews (`"imdb"`, the default) or restaurant reviews (`"yelp"`),
 * half of them negative (0) and half positive (1).
 *
 * @example
 * const restaurants = loadSentences({ source: "yelp" });
 * [restaurants.X[1], restaurants.y[1]]; // ["Crust is not good.", 0]
 */
export function loadSentences(
  options: { source?: "imdb" | "yelp" } = {},
): Dataset<string, number> & { targetNames: string[] } {
  checkOptions("loadSentences", options, ["source"]);
  const { source = "imdb" } = options;
  checkChoice("loadSentences", "source", source, ["imdb", "yelp"]);
  const sentences = readRecords<{ text: string; label: number }>(source);
  return {
    X: sentences.map((sentence) => sentence.text),
    y: sentences.map((sentence) => sentence.label),
    targetNames: ["negative", "positive"],
  };
}

/**
 * 62 countries, every five years from 1955 to 2005. A row is [population, life expectancy, fertility], its
 * label is the country's region, and its group is the country.
 *
 * @example
 * const { X, y, groups, years } = loadGapminder();
 * [groups[0], years[0], y[0], X[0]]; // ["Afghanistan", 1955, "South Asia", [7971931, 43.88, 7.42]]
 */
export function loadGapminder(): Named<number[], string> & { groups: string[]; years: number[] } {
  type Figure = "year" | "population" | "lifeExpectancy" | "fertility";
  const records = readRecords<Record<Figure, number> & { country: string; region: string }>("gapminder");
  return {
    X: records.map((record) => [record.population, record.lifeExpectancy, record.fertility]),
    y: records.map((record) => record.region),
    groups: records.map((record) => record.country),
    years: records.map((record) => record.year),
    featureNames: ["population", "life expectancy", "fertility"],
  };
}

/**
 * 741 monthly readings of CO₂ at Mauna Loa, 1958–2020, in time order. A row is [its own index], and its
 * label is the concentration in parts per million. Months without a reading are left out.
 *
 * @example
 * const { y, dates } = loadCo2();
 * [dates[0], y[0]]; // ["1958-03-01", 315.7]
 */
export function loadCo2(): Named<number[], number> & { dates: string[] } {
  const readings = readRecords<{ date: string; ppm: number }>("co2");
  return {
    X: readings.map((_, index) => [index]),
    y: readings.map((reading) => reading.ppm),
    dates: readings.map((reading) => reading.date),
    featureNames: ["row index"],
  };
}
