import { expect, test } from "vitest";
import { checkLesson, lessons, tools } from "./check-lesson";

test("there are lessons to check", () => expect(lessons).not.toEqual([]));

for (const name of [...lessons, ...tools]) {
  test.concurrent(`${name} runs, its claims hold and its outputs are current`, { timeout: 600_000 }, () =>
    checkLesson(name),
  );
}
