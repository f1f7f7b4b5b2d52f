import { describe, expect, test } from "vitest";
import { PLOTLY_MIME } from "../../../lib/core/host";
import { present } from "../../../lib/display/present";
import { auditLeakage, DataFrame, showAudit } from "../../../lib/index";
import { hurryClock, useFakeHost } from "../../support/fake-host";
import { audit, kindsOf, measurements, reviews, splitAtRandom } from "./tables";

const kernel = useFakeHost();
const [train, held] = splitAtRandom(measurements(500, 0), 0);
const textOf = (bundles: Record<string, unknown>[] = []): string =>
  bundles.map((b) => b["text/plain"]).join("\n");

describe("what could not be checked", () => {
  test("is listed, and a report without findings does not call the data clean", async () => {
    const report = await audit(train, held);
    expect(report.checked).toEqual([
      "duplicate",
      "conflicting-label",
      "target-leak",
      "shift",
      "small-test-set",
    ]);
    expect(report.unchecked.map(({ kind }) => kind)).toEqual(
      expect.arrayContaining(["near-duplicate", "group-overlap", "time-overlap", "other"]),
    );
    expect(textOf(present(report))).toMatch(/未能检查[^]*不等于没有泄漏/);
  });

  test("a test set without labels or without a column is audited as far as it can be", async () => {
    const report = await audit(
      train,
      [...held, train[0]].map(({ a, b }) => ({ a, b })),
    );
    expect(kindsOf(report)).toEqual(["duplicate"]);
    expect(report.notes.join()).toMatch(/151 行没有标签.*测试集里没有“c”/);
  });

  test("columns that look like text or time, and labels that look alike, are pointed out", async () => {
    const rows = reviews(400, 0, "en").map(({ text }, i) => ({
      text,
      day: `2024-01-${1 + (i % 28)}`,
      y: i % 2 ? "Good" : "good",
    }));
    const report = await audit(...splitAtRandom(rows, 0));
    expect(report.notes.join()).toMatch(/“(G|g)ood”“(G|g)ood”只差大小写.*“text”看起来是一段段文字/);
    expect(report.unchecked.find(({ kind }) => kind === "time-overlap")?.reason).toContain(
      "“day”看起来是日期",
    );
  });

  test("one row on each side, or columns without values, give a report and no error", async () => {
    const row = { a: null, text: null, user: null, day: null, y: 1 };
    const report = await audit([row], [row], { text: "text", group: "user", time: "day" });
    expect(kindsOf(report)).toEqual(["small-test-set"]);
    expect(textOf(present(report))).not.toMatch(/NaN|undefined|Infinity/);
  });
});

test("rows are named by the index of their frame", async () => {
  const frame = new DataFrame([...train, ...held, train[2]]);
  const report = await auditLeakage({ train: frame.head(350), test: frame.tail(151), label: "y" });
  expect(report.findings[0].rows).toEqual({ train: [2], test: [500] });
});

test("each finding is shown with its evidence, fix and lesson, and the user's text stays text", async () => {
  const name = "<img src=x>*$a$";
  const rows = measurements(500, 0).map((row) => ({ ...row, [name]: row.y }));
  const report = await audit(...splitAtRandom(rows, 0));
  showAudit(report);
  expect(kernel.outputs).toEqual(present(JSON.parse(JSON.stringify(report))));
  expect(textOf(kernel.outputs)).toMatch(
    /标签泄漏[^]*100\.0%[^]*怎么办.*\[《流程中的泄漏》一课\]\(09-pipeline-leakage\.ipynb\)/,
  );
  expect(kernel.outputs.filter((bundle) => PLOTLY_MIME in bundle)).toHaveLength(1);
  const marked = kernel.outputs.map((bundle) => bundle["text/html"] ?? bundle["text/markdown"]).join();
  expect(marked).toContain("&lt;img");
  expect(marked).not.toContain("<img");
});

test("a long audit shows progress and stops when it is interrupted", async () => {
  const rows = reviews(40_000, 0, "en");
  hurryClock(50);
  const running = audit(rows.slice(0, 30_000), rows.slice(30_000), { text: "text" });
  const watch = setInterval(() => kernel.reports.length > 0 && kernel.cell.abort(new Error("stop")), 5);
  await expect(running)
    .rejects.toThrow("stop")
    .finally(() => clearInterval(watch));
  expect(kernel.reports[0]?.label).toBe("检查数据泄漏");
  expect(kernel.reports.at(-1)).toBeUndefined();
});

test.each<[object, RegExp]>([
  [
    { label: "Y" },
    /label is "Y", but train has no such column\. Did you mean "y"\? Its columns are "a", "b", "c", "y"/,
  ],
  [{ test: [] }, /test is \[\]\. Use a DataFrame/],
  [{ groups: "a" }, /no option "groups"\. Did you mean "group"/],
  [{ text: "y" }, /"y" is the label/],
  [{ task: "regression" }, /"y" holds text/],
  [{ test: new DataFrame([{ a: 1, y: "no" }]), group: "b" }, /group is "b", but test has no such column/],
])("bad input is refused with its cause (%#)", async (options, message) => {
  const frames = { train: new DataFrame(train), test: new DataFrame(held) };
  await expect(auditLeakage({ ...frames, label: "y", ...options })).rejects.toThrow(message);
});
