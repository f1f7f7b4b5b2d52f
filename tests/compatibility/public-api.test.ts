import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { listPublicApi } from "./public-api";

// The record only grows. It is no snapshot, so that `vitest -u` cannot accept a removal.
const released = readFileSync(new URL("released-api.txt", import.meta.url), "utf8")
  .trim()
  .split(/\r?\n/)
  .flatMap((line) => {
    const [name, parts] = line.split(": ");
    return [name, ...(parts?.split(", ") ?? []).map((part) => `${name}: ${part}`)];
  });
const current = listPublicApi();

test("no released name, option, result field or flag is gone", () => {
  expect(released.filter((line) => !current.includes(line))).toEqual([]);
});

test("everything public is recorded in released-api.txt", () => {
  expect(current.filter((line) => !released.includes(line))).toEqual([]);
});
