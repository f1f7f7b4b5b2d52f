import { describe, test } from "vitest";

/** `describe` for tests that need a program. Without it they are skipped, and in CI they fail. */
export function describeNeeding(isFound: boolean, reason: string, title: string, body: () => void): void {
  if (isFound) return void describe(title, body);
  if (process.env.CI) {
    return test(title, () => {
      throw new Error(reason);
    });
  }
  console.warn(`Skipped: ${title}. ${reason}`);
  describe.skip(title, body);
}
