import { createRandom } from "../core/random";
import { range } from "../core/statistics";

/** The state from which a tree with this `randomState` draws its features. */
export function featureSeed(randomState: number | undefined): number {
  return createRandom(randomState).randint(2 ** 31 - 1) || 1;
}

/**
 * The random order in which a node tries its features. Of two equally good splits the first one tried wins,
 * so this order is all that a tree's seed decides. It follows scikit-learn draw for draw, which includes
 * spending a draw on each feature that an ancestor found to be constant.
 */
export class FeatureOrder {
  /** All features; those that are constant in the current node come first. */
  private readonly features: number[];
  /** The constant features, in the order in which they were found on the way down. */
  private readonly constants: number[] = [];
  private state: number;

  constructor(nFeatures: number, seed: number) {
    this.features = range(nFeatures);
    this.state = seed;
  }

  /** A whole number from `low` up to but not including `high`, by Marsaglia's xorshift. */
  private randint(low: number, high: number): number {
    this.state ^= this.state << 13;
    this.state ^= this.state >>> 17;
    this.state ^= this.state << 5;
    return low + ((this.state & 0x7fffffff) % (high - low));
  }

  private swap(i: number, j: number): void {
    const feature = this.features[i];
    this.features[i] = this.features[j];
    this.features[j] = feature;
  }

  /**
   * The features that vary in a node, in the order to try them. `nKnown` features were constant in its
   * parent already; nodes must be visited depth first.
   */
  draw(nKnown: number, isConstant: (feature: number) => boolean): number[] {
    const { features, constants } = this;
    const drawn: number[] = [];
    let nSkipped = 0;
    let nFound = 0;
    while (nKnown + nFound + drawn.length < features.length) {
      const position = this.randint(nSkipped, features.length - drawn.length - nFound);
      if (position < nKnown) {
        this.swap(position, nSkipped++);
        continue;
      }
      const feature = features[position + nFound];
      if (isConstant(feature)) {
        this.swap(position + nFound, nKnown + nFound);
        constants[nKnown + nFound++] = feature;
      } else {
        drawn.push(feature);
        this.swap(position + nFound, features.length - drawn.length);
      }
    }
    for (let i = 0; i < nKnown; i++) features[i] = constants[i];
    return drawn;
  }
}
