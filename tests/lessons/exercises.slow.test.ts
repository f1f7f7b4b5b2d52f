import path from "node:path";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, test } from "vitest";
import { Marker } from "../../lib/workbench/homework/grade/marker";
import { troubleOf } from "../../lib/workbench/homework/grade/results";
import { launchForMarking } from "../../lib/workbench/homework/grade/sandbox";
import { readLesson } from "../../lib/workbench/lesson/files";
import { isProject } from "../../lib/workbench/lesson/project/term";
import { packageRoot } from "../../lib/workbench/system/paths.mjs";
import { describeInBrowser } from "../support/browser";
import { lessons } from "./check-lesson";
import { samplesOf } from "./homework";

describeInBrowser("the exercises, marked as a student's would be", () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchForMarking(console.warn);
  });
  afterAll(() => browser?.close());

  // The project's answers are marked in tests/workbench/homework/project.slow.test.ts.
  for (const name of lessons.filter((one) => !isProject(readLesson(path.join(packageRoot, one))))) {
    test(`${name}: only the solutions get full marks`, { timeout: 600_000 }, async ({ expect }) => {
      const file = path.join(packageRoot, name);
      const warnings: string[] = [];
      // This fails unless each solution passes, and warns if a starter earns a point.
      const marker = await Marker.open(readLesson(file), browser, 120, (one) => warnings.push(one));
      expect.soft(warnings).toEqual([]);
      expect(marker.expected.size).toBeGreaterThanOrEqual(2);

      for (const exercise of marker.expected.keys()) {
        const markOf = async (source: string) =>
          (await marker.mark([{ kind: "answer", at: exercise.answer!.id, source }])).get(exercise)!;
        const { wrong, hardCoded } = samplesOf(exercise);
        const worth = marker.worthOf(exercise);
        const solution = exercise.solutions[0].source;
        expect.soft((await markOf(solution)).points, `${exercise.name}, the solution alone`).toBe(worth);
        expect.soft((await markOf(solution)).borrowed, exercise.name).toEqual([]);
        for (const [kind, source] of Object.entries({ wrong, hardCoded })) {
          const [mark, label] = [await markOf(source), `${exercise.name}, ${kind}`];
          expect.soft(mark.points, label).toBeLessThan(worth);
          expect.soft(mark.error && troubleOf(mark), label).toBeUndefined();
          const failed = mark.checks.map(({ claims }) => claims.filter(({ holds }) => !holds));
          expect
            .soft(
              failed.flat().filter(({ otherwise }) => !otherwise),
              `${label}: a ✗ with no reason`,
            )
            .toEqual([]);
          const inSight = failed.filter((_, i) => !exercise.checks[i].hiddenAs).flat();
          if (kind === "hardCoded") expect.soft(inSight, label).toEqual([]);
        }
      }
      await marker.sandbox.close();
    });
  }
});
