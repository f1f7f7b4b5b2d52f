import { auditLeakage, type AuditOptions, type AuditReport } from "../../../lib/own-data/index";
import { createRandom, DataFrame, makeReviews, type Random, range } from "../../../lib/index";

export type Row = Record<string, number | string | null>;
export type Roles = Omit<AuditOptions, "train" | "test" | "label">;

/** Audits rows whose label is `y`. */
export function audit(train: Row[], test: Row[], roles: Roles = {}): Promise<AuditReport> {
  return auditLeakage({ train: new DataFrame(train), test: new DataFrame(test), label: "y", ...roles });
}

export const kindsOf = (report: AuditReport): string[] => report.findings.map(({ kind }) => kind);

export function splitAtRandom(rows: Row[], seed: number): [Row[], Row[]] {
  const shuffled = createRandom(seed).shuffle([...rows]);
  const cut = Math.round(0.7 * rows.length);
  return [shuffled.slice(0, cut), shuffled.slice(cut)];
}

export function generate(n: number, seed: number, row: (random: Random, i: number) => Row): Row[] {
  const random = createRandom(seed);
  return range(n).map((i) => row(random, i));
}

export const measurements = (n: number, seed: number): Row[] =>
  generate(n, seed, (r) => {
    const [a, b, c] = [r.normal(), r.normal(), r.normal()];
    return { a, b, c, y: a + b + r.normal() > 0 ? "yes" : "no" };
  });

/** Few columns with few values, one of them fixed by another: nearly every row repeats. */
export const survey = (n: number, seed: number): Row[] =>
  generate(n, seed, (r) => {
    const [city, level] = [r.randint(8), r.randint(1, 6)];
    const y = Number(level + r.normal(0, 2) > 3);
    return { sex: r.choice(["男", "女"]), city: `城${city}`, province: `省${city >> 1}`, level, y };
  });

/** Rounded and dependent columns with gaps, and an ID: a few rows repeat by chance. */
export const patients = (n: number, seed: number): Row[] =>
  generate(n, seed, (r, i) => {
    const [age, male] = [Math.round(r.normal(50, 12)), r.randint(2)];
    const height = r.random() < 0.1 ? null : Math.round(r.normal(160 + 12 * male, 6));
    const y = Number(age + r.normal(0, 15) > 60);
    return { id: `P${i}`, age, sex: male ? "M" : "F", height, blood: r.choice(["A", "B", "O", "AB"]), y };
  });

export const houses = (n: number, seed: number): Row[] =>
  generate(n, seed, (r) => {
    const [area, district] = [Math.round(Math.exp(r.normal(4.5, 0.4))), r.randint(6)];
    const y = area * (3 + district / 3) + r.normal(0, 40);
    return { area, rooms: Math.ceil(area / 35), district: `区${district}`, year: r.randint(1990, 2024), y };
  });

export function reviews(
  n: number,
  seed: number,
  language: "en" | "zh",
  domain: "movie" | "restaurant" = "movie",
): Row[] {
  const { X, y } = makeReviews({ n, randomState: seed, language, domain });
  return X.map((text, i) => ({ text, y: y[i] }));
}
