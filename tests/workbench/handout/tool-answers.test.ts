/** A tool's form against its page's record of answers, with no browser between them. */
import { expect, test } from "vitest";
import { DataError, markdown, runTool } from "../../../lib/index";
import { Answers } from "../../../lib/workbench/handout/page/form/answers";
import { sectionsOf } from "../../../lib/workbench/handout/page/form/sections";
import { useTableFiles, workbook } from "../../own-data/read/table-files";
import { useFakeHost } from "../../support/fake-host";

const host = useFakeHost();
const { save } = useTableFiles();
const asking = (option, about?) => ({
  option,
  about,
  text: `${about ?? option}？`,
  choices: ["是", "否"].map((label) => ({ label, value: label })),
});

/** Two questions at once, and a third that comes of the first. */
async function judge({ known = {}, more }) {
  if (known.甲 && !more) throw new DataError("judge", "more is needed.", "还差一点。", asking("more"));
  return { questions: ["甲", "乙"].filter((name) => !known[name]).map((name) => asking("known", name)) };
}

async function tool(form) {
  form.step("文件");
  const { frame } = await form.table("table", form.file("file", "表"));
  const other = form.file("other", "另一张表", { optional: true });
  if (other) await form.table("otherTable", other);
  form.step("角色");
  const label = form.one("label", "标签", frame.columns);
  form.button("start", "开始");
  await form.ask("judge", judge);
  form.report(() => markdown`${label}`);
}

async function openTool(run = tool) {
  const answers = new Answers();
  let sections = [];
  const blocks = () => sections.flatMap((section) => section.blocks);
  const blockOf = (key) => blocks().find((block) => block.key === key);
  async function refresh() {
    host.outputs.length = 0;
    await runTool(answers.all, run);
    sections = sectionsOf(host.outputs.map((data) => ({ output_type: "display_data", data, metadata: {} })));
    answers.hear(blocks().filter(({ kind }) => kind === "questions"));
  }
  await refresh();
  return {
    answers,
    blocks,
    hasReport: () => blocks().some(({ kind }) => kind === "report"),
    async set(values) {
      for (const [key, value] of Object.entries(values)) {
        answers.takeBackAfter(blockOf(key), sections);
        answers.values[key] = value;
        await refresh();
      }
    },
    async choose(text, choice) {
      const asked = answers.asked.find(({ question }) => question.text.includes(text));
      answers.choose(asked, choice);
      answers.takeBackAfter(blockOf(asked.key), sections);
      await refresh();
    },
  };
}

const ROWS = [["价格", "类"], ...Array.from({ length: 60 }, (_, i) => [i === 3 ? "面议" : i + 0.5, i % 2])];
const CSV = ROWS.join("\n");

async function answered() {
  const page = await openTool();
  await page.set({ file: save(CSV), label: "类", start: true });
  for (const text of ["乙", "甲", "more"]) await page.choose(text, 0);
  expect([page.answers.all.judge, page.hasReport()]).toEqual([
    { known: { 甲: "是", 乙: "是" }, more: "是" },
    true,
  ]);
  return page;
}

test("another file takes back every role and answer, though it has the same columns", async () => {
  const page = await answered();
  const file = save(CSV, "second.csv");
  await page.set({ file });
  expect([page.answers.all, page.hasReport()]).toEqual([{ file }, false]);
});

test("a role takes back the button and the answers below it", async () => {
  const page = await answered();
  await page.set({ label: "价格" });
  expect([Object.keys(page.answers.all), page.hasReport()]).toEqual([["file", "label"], false]);
});

test("an answer about reading the file keeps the roles", async () => {
  const page = await answered();
  await page.choose("应当怎样读", 0);
  expect(Object.keys(page.answers.all).sort()).toEqual(["file", "label", "table"]);
});

test("a changed answer takes back those that came of it, and no others", async () => {
  const page = await answered();
  await page.choose("甲", 1);
  expect([page.answers.all.judge, page.hasReport()]).toEqual([{ known: { 甲: "否", 乙: "是" } }, false]);
});

test("a second file leaves the first one's sheet chosen", async () => {
  const page = await openTool();
  const file = save(workbook({ 训练: ROWS, 测试: ROWS }), "both.xlsx");
  const given = { file, tableSheet: "训练", other: file, otherTableSheet: "测试", label: "类" };
  await page.set(given);
  expect(page.answers.all).toEqual(given);
});

test.each([true, false])(
  "with asksAboutColumns %s, a word among numbers is asked about or folded",
  async (asks) => {
    const page = await openTool((form) => form.table("table", save(CSV), { asksAboutColumns: asks }));
    expect(page.answers.asked.filter(({ question }) => question.about === "价格")).toMatchObject([
      { isSettled: !asks },
    ]);
  },
);

test("a report that a fault cuts short is not offered", async () => {
  const page = await openTool(async (form) =>
    form.report(() => {
      markdown`一半`;
      throw new DataError("tool", "it broke.", "坏了。");
    }),
  );
  expect(page.blocks()).toEqual([{ kind: "problem", text: "坏了。" }]);
});

test("JupyterLab is told what to write, and that a value is not among the choices", async () => {
  await runTool({ file: save(CSV), label: "类别", start: true }, tool);
  const said = host.outputs.map((data) => data["text/plain"]).join("\n");
  expect(said).toMatch(/“类别”不在下面的选项里[^]*在 ANSWERS 里写 label[^]*"价格"、"类"[^]*请先回答：标签/);
  expect(said).toContain('table: { missing: {"价格":');
});
