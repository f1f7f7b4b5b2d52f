import { expect, test } from "vitest";
import { crossValidate, leaveOneOut, loadIris, majorityClass } from "../../lib/index";

test("it predicts the commonest label, the smallest on a tie, with the classes' shares as probabilities", async () => {
  const model = await majorityClass().fit({ X: ["", "", "", "", ""], y: ["c", "b", "c", "a", "b"] });
  expect(model.classes).toEqual(["a", "b", "c"]);
  expect(await model.predict(["any", "row"])).toEqual(["b", "b"]);
  expect(await model.predictProba(["any"])).toEqual([[0.2, 0.4, 0.4]]);
});

test("left one out on iris, it is always wrong", async () => {
  expect((await crossValidate(majorityClass(), loadIris(), { cv: leaveOneOut() })).mean).toBe(0);
});
