import { checkChoice, checkOptions } from "../core/options";
import { platform } from "../core/platform/index";
import { range } from "../core/statistics";
import type { Dataset } from "../core/types";

/** The records of a file in data/. It is read on every call, so no cell can spoil the data for another. */
function readRecords<Fields>(name: string): Fields[] {
  return JSON.parse(platform.courseData(`${name}.json`));
}

type Named<Row, Label> = Dataset<Row, Label> & { featureNames: string[] };
type Measured = Named<number[], number> & { targetNames: string[] };

/**
 * Fisher's 150 iris flowers: four measurements in centimetres, and the species as 0, 1 or 2. The rows are
 * sorted by species, 50 of each.
 *
 * @example
 * const iris = loadIris();
 * [iris.X[0], iris.targetNames[iris.y[0]]]; // [[5.1, 3.5, 1.4, 0.2], "setosa"]
 */
export function loadIris(): Measured {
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
 * 1,000 real English sentences from reviews of films (`"imdb"`, the default), restaurants (`"yelp"`) or phones
 * and their accessories (`"amazon"`), half of them negative (0) and half positive (1).
 *
 * @example
 * const restaurants = loadSentences({ source: "yelp" });
 * [restaurants.X[1], restaurants.y[1]]; // ["Crust is not good.", 0]
 */
export function loadSentences(
  options: { source?: "imdb" | "yelp" | "amazon" } = {},
): Dataset<string, number> & { targetNames: string[] } {
  checkOptions("loadSentences", options, ["source"]);
  const { source = "imdb" } = options;
  checkChoice("loadSentences", "source", source, ["imdb", "yelp", "amazon"]);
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

/** A file whose records hold a row's `values` and its `label`. */
function readRows(name: string): Dataset<number[], number> {
  const records = readRecords<{ values: number[]; label: number }>(name);
  return { X: records.map(({ values }) => values), y: records.map(({ label }) => label) };
}

/**
 * 178 Italian wines: 13 chemical measurements on very different scales, and the cultivar as 0, 1 or 2. The
 * rows are sorted by class.
 *
 * @example
 * const wine = loadWine();
 * [wine.featureNames[0], wine.X[0][0]]; // ["alcohol", 14.23]
 */
export function loadWine(): Measured {
  const names =
    "alcohol malic_acid ash alcalinity_of_ash magnesium total_phenols flavanoids nonflavanoid_phenols " +
    "proanthocyanins color_intensity hue od280/od315_of_diluted_wines proline";
  return {
    ...readRows("wine"),
    featureNames: names.split(" "),
    targetNames: ["class_0", "class_1", "class_2"],
  };
}

/**
 * 569 breast tumours: 30 measurements of cell nuclei. As in scikit-learn, 0 is malignant (212 rows) and 1 is
 * benign (357). To make the disease the positive class, turn the labels round: `y.map((label) => 1 - label)`.
 *
 * @example
 * const tumours = loadBreastCancer();
 * tumours.targetNames[tumours.y[0]]; // "malignant"
 */
export function loadBreastCancer(): Measured {
  const size = ["radius", "texture", "perimeter", "area", "smoothness"];
  const measures = [...size, "compactness", "concavity", "concave points", "symmetry", "fractal dimension"];
  return {
    ...readRows("breast-cancer"),
    featureNames: ["mean _", "_ error", "worst _"].flatMap((form) =>
      measures.map((name) => form.replace("_", name)),
    ),
    targetNames: ["malignant", "benign"],
  };
}

/**
 * 1,797 handwritten digits, about 180 of each. A row is an 8 × 8 image, line by line, with 0 to 16 for the ink
 * in each pixel.
 *
 * @example
 * const digits = loadDigits();
 * [digits.y[0], digits.X[0].slice(0, 8)]; // [0, [0, 0, 5, 13, 9, 1, 0, 0]]
 */
export function loadDigits(): Measured {
  const images = readRecords<{ pixels: string; label: number }>("digits");
  return {
    X: images.map(({ pixels }) => Array.from(pixels, (pixel) => parseInt(pixel, 17))),
    y: images.map(({ label }) => label),
    featureNames: range(64).map((j) => `pixel_${Math.floor(j / 8)}_${j % 8}`),
    targetNames: range(10).map(String),
  };
}

/**
 * 342 penguins of the Palmer Archipelago: four measurements, and the species as 0, 1 or 2. The rows are sorted
 * by species.
 *
 * @example
 * const penguins = loadPenguins();
 * [penguins.X[0], penguins.targetNames[penguins.y[0]]]; // [[39.1, 18.7, 181, 3750], "Adelie"]
 */
export function loadPenguins(): Measured {
  type Measurement = "beakLength" | "beakDepth" | "flipperLength" | "bodyMass";
  const birds = readRecords<Record<Measurement, number> & { species: string }>("penguins");
  const targetNames = ["Adelie", "Chinstrap", "Gentoo"];
  return {
    X: birds.map((bird) => [bird.beakLength, bird.beakDepth, bird.flipperLength, bird.bodyMass]),
    y: birds.map((bird) => targetNames.indexOf(bird.species)),
    featureNames: ["beak length (mm)", "beak depth (mm)", "flipper length (mm)", "body mass (g)"],
    targetNames,
  };
}

/**
 * 398 classical Chinese poems, 307 of the Tang and then 91 of the Song. A row is a poem's text, with its line
 * breaks, and its label is the dynasty, "唐" or "宋". Pass `groups: authors` to split by poet.
 *
 * @example
 * const { X, y, titles, authors } = loadPoems();
 * [y[0], authors[0], titles[0], X[0].slice(0, 5)]; // ["唐", "张九龄", "感遇·其一", "兰叶春葳蕤"]
 */
export function loadPoems(): Dataset<string, string> & { titles: string[]; authors: string[] } {
  const poems = readRecords<Record<"title" | "author" | "dynasty" | "text", string>>("poems");
  return {
    X: poems.map((poem) => poem.text),
    y: poems.map((poem) => poem.dynasty),
    titles: poems.map((poem) => poem.title),
    authors: poems.map((poem) => poem.author),
  };
}
