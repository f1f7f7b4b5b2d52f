/** What a student's page shows is what the marker finds in its download. */
import { pathToFileURL } from "node:url";
import fc from "fast-check";
import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { readAnswers } from "../../../lib/workbench/homework/grade/answers";
import { Marker } from "../../../lib/workbench/homework/grade/marker";
import { notesOf } from "../../../lib/workbench/homework/grade/results";
import { launchForMarking } from "../../../lib/workbench/homework/grade/sandbox";
import { readLesson, readNotebook, writeNotebook } from "../../../lib/workbench/lesson/files";
import type { Lesson } from "../../../lib/workbench/lesson/lesson";
import type { Notebook } from "../../../lib/workbench/lesson/notebook";
import { describeInBrowser, openPage } from "../../support/browser";
import { LivePage } from "../handout/live-page";
import { code, Desk, notebookOf, shown, text } from "../handout/notebooks";

const TOP = 'import { checkAnswer, claim, quiz } from "../lib";';
const DATA = "const labels: number[] = [];\nlabels.push(0, 0, 0, 1);";
const OPTION =
  '<details class="evalbook-option evalbook-wrong"><summary><span class="evalbook-letter">A.</span> <span>三</span></summary><p><strong>✗ 不对。</strong>加一。</p></details>';
const DOUBLE = "function double(x: number) { return FACTOR * x; }";
const SHARE = "const share = (label: number) => labels.filter((y) => y === label).length / labels.length;";
const QUADRUPLE = "const quadruple = (x: number) => double(double(x));";
const FULL = ["通过 2/2 项检查，4/4 分", "通过 1/1 项检查", "通过 1/1 项检查"];
const BLANK = "未作答";

const CELLS = {
  title: text("# 翻倍"),
  top: code(TOP),
  parameters: code("const FACTOR = 2;", [], "parameters"),
  data: code(DATA),
  quiz: code(
    'quiz({ question: "二的两倍？", options: ["三", "四"], answer: 1, why: ["加一。", "乘二。"] });',
    [shown({ "text/html": OPTION })],
    "figure",
  ),
  question1: text("**练习 1**　写出 `double`。", "exercise"),
  double: code("function double(x: number): number { return 0; }", [], "exercise"),
  solution1: code(DOUBLE, [], "solution"),
  check1: code(
    'await checkAnswer("2", () => double(2), { equals: 4, points: 3 });\nclaim("3", double(3) === 6);',
    [],
    "check",
  ),
  hidden1: code(
    'await checkAnswer("7", () => double(7), { equals: 14, points: 0.5 });',
    [],
    "check",
    "teacher",
  ),
  question2: text("**练习 2**　自己实现 `share`。", "exercise"),
  share: code("function share(label: number): number { return -1; }", [], "exercise"),
  solution2: code(SHARE, [], "solution"),
  check2: code('await checkAnswer("第 0 类", () => share(0), { equals: 0.75 });', [], "check"),
  question3: text("**练习 3**　写出 `quadruple`。", "exercise"),
  quadruple: code("function quadruple(x: number): number { return 0; }", [], "exercise"),
  solution3: code(QUADRUPLE, [], "solution"),
  check3: code('await checkAnswer("2", () => quadruple(2), { equals: 8 });', [], "check"),
};
const SHOWN = [
  "top",
  "parameters",
  "data",
  "quiz",
  "double",
  "check1",
  "share",
  "check2",
  "quadruple",
  "check3",
];
const ANSWERS = ["double", "share", "quadruple"];

/** Code by the id of the cell that it replaces. With a "+", it is a new cell below that one. */
type Writing = Record<string, string>;

describeInBrowser("the page and the marker", () => {
  const desk = new Desk();
  let browser: Browser;
  let page: Page;
  let live: LivePage;
  let lesson: Lesson;
  let marker: Marker;
  let blank: Notebook;
  const open = () => page.goto(pathToFileURL(desk.path("out/student/a.html")).href);

  beforeAll(async () => {
    const cells = Object.entries(CELLS).map(([id, cell]) => ({ ...cell, id }));
    writeNotebook(desk.path("a.ipynb"), { ...notebookOf([]), cells });
    await desk.export(["a.ipynb"], { edition: "student" });
    await desk.export(["a.ipynb"], { edition: "student", format: "ipynb" });
    lesson = readLesson(desk.path("a.ipynb"));
    browser = await launchForMarking(console.warn);
    marker = await Marker.open(lesson, browser, 2, expect.unreachable);
    ({ page } = await openPage(browser, { viewport: { width: 390, height: 800 } }));
    page.on("dialog", (dialog) => void dialog.accept());
    live = new LivePage(page);
    await open();
    blank = await live.notebook();
  });
  afterAll(() => browser?.close());

  /** As Jupyter or VS Code saves it: a new cell has no metadata. */
  function writtenIn(notebook: Notebook, writing: Writing): Notebook {
    const ids = [...SHOWN];
    const cells = notebook.cells.flatMap((cell) => {
      if (cell.cell_type !== "code") return [cell];
      const id = ids.shift()!;
      const added = writing[`${id}+`] && { ...code(writing[`${id}+`]), id: `new-${id}`, metadata: {} };
      return [{ ...cell, source: writing[id] ?? cell.source }, ...(added ? [added] : [])];
    });
    return { ...notebook, cells };
  }

  let loads = 0;
  async function put(writing: Writing): Promise<void> {
    const name = `work-${++loads}.ipynb`;
    writeNotebook(desk.path(name), writtenIn(blank, writing));
    await page.locator(".homework input[type=file]").setInputFiles(desk.path(name));
    await page.getByRole("alert").filter({ hasText: name }).waitFor({ state: "attached" });
  }

  const standings = () => page.locator(".homework-list span").allTextContents();
  const placeOf = (id: string, writing: Writing) =>
    SHOWN.flatMap((one) => (writing[`${one}+`] ? [one, `${one}+`] : [one])).indexOf(id);

  async function marked(notebook: Notebook) {
    const submission = readAnswers(notebook, lesson);
    const marks = await marker.mark(submission.work);
    const each = lesson.homework.map((exercise) => marks.get(exercise));
    return {
      ticks: each.map((mark) => mark?.checks[0].claims.map(({ holds }) => holds) ?? []),
      points: each.map((mark) => mark?.points),
      notes: notesOf({ ...submission, remarks: [], hand: new Map(), marks } as never).filter(
        (note) => !note.endsWith(BLANK),
      ),
    };
  }

  /** Runs everything in the page, and marks its download and the same work in an exported notebook. */
  async function both(writing: Writing) {
    await put(writing);
    await live.press("运行全部");
    await live.outcome();
    const onPage = await Promise.all(
      [1, 2, 3].map(async (n) => {
        const marks = await live
          .cell(placeOf(`check${n}`, writing))
          .locator(".evalbook-mark")
          .allTextContents();
        return marks.map((mark) => mark === "✓");
      }),
    );
    const result = await marked(await live.notebook());
    expect(await marked(writtenIn(readNotebook(desk.path("out/student/a.ipynb")), writing))).toEqual(result);
    return { ...result, onPage, standings: await standings() };
  }

  const TWICE = "const twice = (x: number) => 2 * x;";
  const SUM = 'import { sum } from "evalbook";';
  const [BY_TWICE, BY_SUM] = ["twice(x)", "sum([x, x])"].map(
    (body) => `function double(x: number) { return ${body}; }`,
  );

  test.each<[string, Writing]>([
    [
      "a helper and an import from an earlier answer",
      {
        double: `${SUM}\n${TWICE}\n${DOUBLE}`,
        quadruple: "const quadruple = (x: number) => twice(sum([x, x]));",
      },
    ],
    ["an import that an added cell has", { "data+": SUM, double: BY_SUM }],
    ["an import that a later answer has", { double: BY_SUM, quadruple: `${SUM}\n${QUADRUPLE}` }],
    ["a helper in an added cell", { "quiz+": TWICE, double: BY_TWICE }],
    ["an import in the top cell", { top: TOP.replace("quiz", "quiz, sum"), double: BY_SUM }],
    [
      "a try-out line that uses an added cell's variable",
      { "check3+": "const tried = [5];", double: `${DOUBLE}\nconsole.log(double(tried[0]));` },
    ],
    ["an answer in a new cell under the starter", { "double+": DOUBLE }],
    [
      "an answer split in two, one half with no metadata",
      {
        double: `const TWO = 2;\n${BY_TWICE}`,
        "double+": "const by = TWO;\nconst twice = (x: number) => by * x;",
      },
    ],
    [
      "changed parameters, lesson cells and checks",
      {
        parameters: "const FACTOR = 5;",
        data: "const labels = [1",
        check1: 'claim("2", false);',
        double: DOUBLE,
        share: SHARE,
      },
    ],
  ])("%s: full marks on both", async (_, writing) => {
    const { standings, points, notes } = await both(writing);
    const isAnswered = ANSWERS.map((id) => id in writing || `${id}+` in writing);
    expect(standings).toEqual(FULL.map((words, i) => (isAnswered[i] ? words : BLANK)));
    expect(points).toEqual([4.5, 1, 1].map((worth, i) => (isAnswered[i] ? worth : undefined)));
    expect(notes).toEqual(writing.double ? [] : ["练习 1：批改的是答题格下面新加的一格"]);
  });

  test("the page says which of two versions it checks, and that it leaves a changed parameter aside", async () => {
    const writing = {
      parameters: "const FACTOR = 5;",
      double: DOUBLE,
      "double+": DOUBLE.replace("* x", "+ x"),
    };
    const { notes } = await both(writing);
    expect(notes).toEqual([expect.stringMatching(/都写了这一题.*请复核/)]);
    expect((await live.outputs())[placeOf("check1", writing)]).toMatch(
      /都是那一格[^]*FACTOR.*原来的值 2[^]*✗/,
    );
  });

  test("a name left over from an earlier run earns no tick, and the answer shows its own output and errors", async () => {
    const at = SHOWN.indexOf("double");
    await put({ double: `${TWICE}\n${BY_TWICE}\nconsole.log("试", double(21));` });
    await live.run(at);
    expect([(await standings())[0], (await live.outputs())[at].trim()]).toEqual([FULL[0], "试 42"]);
    await live.edit(at, `${TWICE.replace("twice", "renamed")}\n${BY_TWICE}`);
    await live.run(at);
    expect((await live.outputs())[at + 1]).toMatch(/✗[^]*twice is not defined/);
    expect((await marked(await live.notebook())).points[0]).toBe(0);
    await live.edit(at, `${DOUBLE}\nnull.x;`);
    expect(await live.run(at)).toBe("出错");
    expect((await live.outputs()).slice(at, at + 2)).toEqual([
      expect.stringMatching(/TypeError[^]*第 2 行/),
      expect.stringContaining("答题格出了错"),
    ]);
  });

  test("the library's own function, where the question says 自己实现, gets a 备注 and the same mark", async () => {
    const imported = 'import { accuracy } from "evalbook";';
    const markOf = (share: string) => marked(writtenIn(blank, { share: `${imported}\n${share}` }));
    const borrowed = await markOf(
      "const share = (label: number) => accuracy(labels, labels.map(() => label));",
    );
    expect([borrowed.points[1], borrowed.notes]).toEqual([1, [expect.stringMatching(/^练习 2.*accuracy/)]]);
    expect((await markOf(`${SHARE}\nconsole.log(accuracy(labels, labels));`)).notes).toEqual([]);
  });

  test("a run keeps the quiz choices, and a reload keeps each result until code that it needs changes", async () => {
    const writing = { "quiz+": TWICE, double: BY_TWICE, share: SHARE, quadruple: QUADRUPLE };
    await put(writing);
    await page.locator(".evalbook-option").getByText("三", { exact: true }).click();
    await live.run(placeOf("double", writing));
    await live.runAll();
    expect(await page.locator(".evalbook-option[open]").count()).toBe(1);
    await open();
    await page.getByRole("button", { name: "继续" }).click();
    expect(await standings()).toEqual(FULL);
    await live.edit(placeOf("quiz+", writing), TWICE.replace("2", "3"));
    expect(await standings()).toEqual(["已作答，还没有检查", FULL[1], "已作答，还没有检查"]);
  });

  test("an endless loop costs one exercise, and is named", async () => {
    const writing = { double: `${DOUBLE}\nwhile (true) {}`, quadruple: QUADRUPLE };
    await put(writing);
    expect(await live.run(SHOWN.indexOf("quadruple"))).toBe("运行完毕");
    await live.press("运行", live.cell(SHOWN.indexOf("double")));
    await page.locator(".toolbar-detail", { hasText: "练习 1" }).waitFor();
    await live.press("停止");
    expect(await page.locator(".toolbar-detail").textContent()).toContain("停在了练习 1");
    const { standings, points, notes } = await both(writing);
    expect(standings).toEqual(["运行超时，可能有死循环", BLANK, FULL[2]]);
    expect([points, notes]).toEqual([[0, undefined, 1], ["练习 1：运行超时，可能有死循环"]]);
  });

  const PLACES = [
    "top",
    "top+",
    "parameters",
    "data",
    "quiz+",
    "double+",
    "check1",
    "check1+",
    "share+",
    "check3+",
    ...ANSWERS,
  ];
  const HELPERS = [
    TWICE,
    "function twice(x: number) { return FACTOR * x; }",
    `${SUM}\nconst twice = (x: number) => sum([x, x]);`,
    "const known: number[] = [];\nfor (let i = 0; i < 20; i++) known.push(2 * i);\nconst twice = (x: number) => known[x];",
  ];
  const NOISES = [
    "console.log(nowhere);",
    "function spin() { for (;;); }",
    "const spare = JSON.parse('{');",
    "if (",
  ];
  const writings = fc.record({
    helper: fc.constantFrom(...HELPERS),
    helperAt: fc.constantFrom(...PLACES),
    noise: fc.constantFrom(...NOISES),
    noiseAt: fc.constantFrom(...PLACES.filter((place) => !ANSWERS.includes(place))),
    isUnderStarter: fc.boolean(),
    changesLesson: fc.boolean(),
    isRight: fc.tuple(fc.boolean(), fc.boolean(), fc.boolean()),
    buildsOnFirst: fc.boolean(),
  });

  test(
    "however answers are written and arranged, the marker finds each tick of the page's",
    { timeout: 600_000 },
    async () => {
      const property = fc.asyncProperty(writings, async (plan) => {
        const { isRight, buildsOnFirst } = plan;
        const writing: Writing = plan.changesLesson
          ? { parameters: "const FACTOR = 3;", data: `${DATA}\nlabels.push(1);` }
          : {};
        const write = (place: string, source: string) =>
          (writing[place] = [writing[place] ?? (ANSWERS.includes(place) ? "" : CELLS[place]?.source), source]
            .filter(Boolean)
            .join("\n"));
        write(plan.helperAt, plan.helper);
        const firstAt = plan.isUnderStarter ? "double+" : "double";
        write(
          firstAt,
          `function double(x: number) { return ${isRight[0] ? "twice(x)" : "twice(x) * x / 2"}; }`,
        );
        write("share", isRight[1] ? SHARE : SHARE.replace("===", "!=="));
        write(
          "quadruple",
          `const quadruple = (x: number) => ${buildsOnFirst ? "double" : "twice"}(twice(x))${isRight[2] ? "" : " + 1"};`,
        );
        if (plan.noiseAt !== firstAt) write(plan.noiseAt, plan.noise);

        const { onPage, ticks } = await both(writing);
        expect(ticks).toEqual([[true, isRight[0]], [isRight[1]], [isRight[2]]]);
        // Only the marker has the solution with which a mistake is paid for once.
        expect(onPage).toEqual(buildsOnFirst && !isRight[0] ? ticks.with(2, [false]) : ticks);
      });
      await fc.assert(property, {
        seed: 21,
        numRuns: 8,
        endOnFailure: true,
      });
    },
  );
});
