import { checkDataset, checkDenseRows } from "../core/dataset";
import { formatCount, InputError } from "../core/errors";
import { checkChoice, checkInteger, checkOptions } from "../core/options";
import { stateless } from "../core/fit-many";
import type { Transformer } from "../core/types";

const WHERE = "polynomialFeatures";
const MAX_CELLS = 50_000_000;
const MAX_COLUMNS = 100_000;

export interface PolynomialFeaturesOptions {
  /** The highest total power. Default 2. */
  degree?: number;
  /** Keeps only products of different columns: ab, but not a². Default false. */
  interactionOnly?: boolean;
  /** Begins each row with a 1. Default true. */
  includeBias?: boolean;
}

/** A product, written as an earlier product times one more column. Product 0 is the constant 1. */
interface Term {
  earlier: number;
  column: number;
}

function listTerms(width: number, degree: number, interactionOnly: boolean): Term[] {
  const terms: Term[] = [{ earlier: 0, column: interactionOnly ? -1 : 0 }];
  for (let power = 1, from = 0; power <= degree; power++) {
    const to = terms.length;
    for (let earlier = from; earlier < to; earlier++) {
      const first = terms[earlier].column + (interactionOnly ? 1 : 0);
      for (let column = first; column < width; column++) terms.push({ earlier, column });
      if (terms.length <= MAX_COLUMNS) continue;
      throw new InputError(
        WHERE,
        `degree ${degree} on ${formatCount(width)} columns makes more than ${formatCount(MAX_COLUMNS)} ` +
          "features. Use a lower degree, or put selectKBest() before it.",
      );
    }
    from = to;
  }
  return terms;
}

/**
 * Replaces a row by all products of its columns up to `degree`, so that a linear model can fit a curve:
 * [a, b] becomes [1, a, b, a², ab, b²]. Put `standardScaler()` before it, or high powers grow huge.
 *
 * @example
 * const cubic = pipeline(standardScaler(), polynomialFeatures({ degree: 3 }), linearRegression());
 * await crossValidate(cubic, loadCars(), { scoring: meanSquaredError });
 */
export function polynomialFeatures(options: PolynomialFeaturesOptions = {}): Transformer<number[], number[]> {
  checkOptions(WHERE, options, ["degree", "interactionOnly", "includeBias"]);
  const { degree = 2, interactionOnly = false, includeBias = true } = options;
  checkChoice(WHERE, "interactionOnly", interactionOnly, [true, false]);
  checkChoice(WHERE, "includeBias", includeBias, [true, false]);
  checkInteger(WHERE, "degree", degree, includeBias ? 0 : 1, 1000);
  return stateless<Transformer<number[], number[]>>({
    async fit(data) {
      checkDataset(WHERE, data);
      const width = checkDenseRows(WHERE, data.X);
      const terms = listTerms(width, degree, interactionOnly);

      function expand(row: number[], i: number): number[] {
        const products = [1];
        for (let t = 1; t < terms.length; t++)
          products.push(products[terms[t].earlier] * row[terms[t].column]);
        if (!products.every(Number.isFinite)) {
          throw new InputError(
            WHERE,
            `row ${i} overflows at degree ${degree}. Put standardScaler() before it, or lower the degree.`,
          );
        }
        return includeBias ? products : products.slice(1);
      }

      return {
        transform(rows) {
          checkDenseRows(WHERE, rows, width);
          if (rows.length * terms.length > MAX_CELLS) {
            throw new InputError(
              WHERE,
              `${formatCount(rows.length)} rows of ${formatCount(terms.length)} features are more than ` +
                `${formatCount(MAX_CELLS)} numbers. Use a lower degree or fewer rows.`,
            );
          }
          return rows.map(expand);
        },
      };
    },
  });
}
