import { createHash } from "node:crypto";
import { beforeAll, expect, test, vi } from "vitest";
import { InputError } from "../../lib/core/errors";
import { range } from "../../lib/core/statistics";
import type { Dataset, Split, Splitter } from "../../lib/core/types";
import * as splitters from "../../lib/splitters/index";
import expected from "../reference/expected/splitters.json";

type Name = keyof typeof splitters;

beforeAll(() => void vi.spyOn(console, "warn").mockImplementation(() => {}));

function splitsOf(name: Name, options: object, data: Dataset<number>): Split[] {
  if (name !== "trainTestSplit")
    return [...(splitters[name] as (o: object) => Splitter)(options).split(data)];
  const { train, test } = splitters.trainTestSplit(data, options);
  return [{ train: train.X, test: test.X }];
}

function digestOf(name: Name, options: object, data: Dataset<number>): string | null {
  try {
    const indices = splitsOf(name, options, data).map(({ train, test }) => [train, test]);
    return createHash("sha256").update(JSON.stringify(indices)).digest("hex").slice(0, 16);
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}

test.each(Object.keys(splitters) as Name[])(
  "%s gives scikit-learn's indices in its order, and refuses what it refuses",
  (name) => {
    const cases = expected.cases[name].map(({ options }) => {
      const digests = Object.entries(expected.datasets).map(([key, { y, groups }]) => [
        key,
        digestOf(name, options, { X: range(y.length), y, groups }),
      ]);
      return { options, digests: Object.fromEntries(digests) };
    });
    expect(cases).toEqual(expected.cases[name]);
  },
);
