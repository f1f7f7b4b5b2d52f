import { test } from "vitest";
import { checkLesson } from "./check-lesson";

// Every lesson runs on wasm in its handout. This is the kernel's way to that backend.
test("a lesson that trains in tfjs gives the same results in a kernel on wasm", { timeout: 600_000 }, () =>
  checkLesson("notebooks/05-duplicates.ipynb", { EVALBOOK_BACKEND: "wasm" }),
);
