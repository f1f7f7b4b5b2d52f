import { expect, onTestFinished, vi } from "vitest";

/** Expects two numbers, or nested arrays of them, to agree to a relative (or, near 0, absolute) tolerance. */
export function expectClose(actual: unknown, expected: unknown, tolerance = 1e-10): void {
  const [got, wanted] = [actual, expected].map((value) => [value].flat(3) as number[]);
  expect(got).toHaveLength(wanted.length);
  wanted.forEach((value, i) => {
    const gap = Math.abs(got[i] - value) / Math.max(1, Math.abs(value));
    expect(gap, `value ${i} is ${got[i]}, not ${value}`).toBeLessThanOrEqual(tolerance);
  });
}

/** The warnings raised from now until the end of the test. */
export function collectWarnings(): string[] {
  const warnings: string[] = [];
  const spy = vi.spyOn(console, "warn").mockImplementation((text) => void warnings.push(text));
  onTestFinished(() => spy.mockRestore());
  return warnings;
}
