/** Each fixture is a stored format as a release wrote it. Never regenerate one: a new format gets a new fixture. */
import { appendFileSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { readCourse } from "../../lib/workbench/course/read";
import { signsOf } from "../../lib/workbench/handout/export/live/signs";
import { checkOneCourse, unitChanges } from "../../lib/workbench/handout/export/unit-folder";
import type { Manifest } from "../../lib/workbench/handout/manifest";
import { applyEdits, editsOf, isEdits } from "../../lib/workbench/handout/page/live/edits";
import { Store } from "../../lib/workbench/handout/page/live/store";
import { listWorks } from "../../lib/workbench/handout/page/live/works";
import { readSubmission, type Submission } from "../../lib/workbench/homework/grade/submissions";
import { standingsOf } from "../../lib/workbench/homework/hand/answers";
import { readHandMarks } from "../../lib/workbench/homework/hand/files";
import { executeNotebook } from "../../lib/workbench/kernel/client/execute";
import { notebookInText } from "../../lib/workbench/lesson/as-text";
import { readLesson, readNotebook } from "../../lib/workbench/lesson/files";
import { formatNotebook } from "../../lib/workbench/lesson/json";
import { Lesson } from "../../lib/workbench/lesson/lesson";
import { listClaims } from "../../lib/workbench/lesson/notebook";
import { readTerm, secretFileOf } from "../../lib/workbench/lesson/project/term";
import { readRecord } from "../../lib/workbench/setup/copy-record";
import { digestOf, isChanged } from "../../lib/workbench/system/saving";
import { Desk } from "../workbench/handout/notebooks";

const FIXTURES = path.join(import.meta.dirname, "fixtures");
const fixture = (name: string) => path.join(FIXTURES, name);
const read = (name: string) => readFileSync(fixture(name), "utf8");

/** The lesson that the edits, the submission and both records were made from. */
const HOMEWORK = fixture("homework.ipynb");
const ANSWER = "function double(x: number): number { return x + x; }";
const WORDS = "加上自己，\n就是两倍。";

test("a course file of version 1 gives its lesson", () => {
  const { title, teacher, lessons } = readCourse(fixture("course.json"));
  expect([title, teacher]).toEqual(["机器学习：模型评估", "任课教师"]);
  const [{ fileName, title: own, homework, cells }] = lessons;
  expect([fileName, own, homework.length]).toEqual(["01-homework.ipynb", "第 1 课　加倍", 1]);
  expect(cells.find(({ id }) => id === "course-timetable")?.source).toContain("第 1 节课：加倍");
});

describe("a notebook of format 1", () => {
  const NAME = "0.1.0.ipynb";
  const desk = new Desk();
  cpSync(fixture(NAME), desk.path(NAME));

  test("opens with nothing lost", () => {
    expect(JSON.parse(formatNotebook(readNotebook(fixture(NAME))))).toEqual(JSON.parse(read(NAME)));
  });

  test("runs to the same conclusions", async () => {
    const saved = readNotebook(fixture(NAME));
    expect(listClaims(saved)).toHaveLength(2);
    expect(listClaims(await executeNotebook(saved, { path: desk.path(NAME) }))).toEqual(listClaims(saved));
  });

  test("exports with its stored outputs, in both editions", async () => {
    await desk.export([NAME], { static: true });
    const page = (edition: string) => desk.read(`out/${edition}/0.1.0.html`);
    for (const text of ["94.000%", "折数 10", "各折的分数", "准确率高于九成", "007", "在合成的评论上"]) {
      expect(page("student")).toContain(text);
    }
    for (const text of ["只给教师看的备注", "只在解答里的结论"]) {
      expect(page("teacher")).toContain(text);
      expect(page("student")).not.toContain(text);
    }
  });
});

test("a page's stored edits of format 1 find their cells, and are stored again whole", () => {
  const edits = JSON.parse(JSON.parse(read("local-storage.json"))["evalbook:student:homework"]);
  expect(isEdits(edits)).toBe(true);
  const cells = new Lesson(readNotebook(HOMEWORK), HOMEWORK)
    .cellsOf("student")
    .filter(({ type }) => type === "code");
  const { drafts, unplaced } = applyEdits(cells, edits);
  expect(drafts.map(({ source }) => source)).toEqual([
    cells[0].source,
    "const N = 5;",
    ANSWER,
    cells[3].source,
    "double(N);",
  ]);
  expect({ ...editsOf(drafts, unplaced), texts: { student: "姓名：张三\n学号：007", words: WORDS } }).toEqual(
    edits,
  );
});

describe("a page's stored work of format 2", () => {
  const [WHOLE, IN_UNIT] = Object.values<string>(JSON.parse(read("local-storage-2.json"))).map((text) =>
    JSON.parse(text),
  );
  const manifestOf = (lesson: Lesson) =>
    ({
      key: `evalbook:student:${lesson.course?.key ?? "homework"}`,
      signs: signsOf(lesson, "student"),
      cells: [] as unknown,
    }) as Manifest;
  afterEach(() => void vi.unstubAllGlobals());

  function openBrowser(): Record<string, string> {
    const items: Record<string, string> = JSON.parse(read("local-storage-2.json"));
    Object.setPrototypeOf(items, {
      getItem: (key: string) => items[key] ?? null,
      setItem: (key: string, text: string) => (items[key] = text),
      removeItem: (key: string) => delete items[key],
    });
    vi.stubGlobal("localStorage", items).stubGlobal("addEventListener", () => {});
    return items;
  }

  function pageOfCourse(name: string, title: string): Manifest {
    const desk = new Desk();
    const lessons = [{ notebook: HOMEWORK, title: "加倍", exercises: [1] }];
    writeFileSync(desk.path(name), JSON.stringify({ version: 1, title, lessons }));
    return manifestOf(readCourse(desk.path(name)).lessons[0]);
  }

  function resume(manifest: Manifest) {
    const store = new Store(manifest, (trouble) => expect(trouble).toBeUndefined());
    const works = listWorks(manifest);
    return { store, count: works.length, edits: store.open(works[0]) };
  }

  test.each([
    ["a lesson", () => readLesson(HOMEWORK), WHOLE],
    ["a unit", () => readCourse(fixture("course.json")).lessons[0], IN_UNIT],
  ])("opens whole in %s", (_, lesson, { edits }) => {
    openBrowser();
    expect(resume(manifestOf(lesson()))).toMatchObject({ count: 1, edits });
  });

  test("follows a renamed course file, and no course changes another's unasked", () => {
    const items = openBrowser();
    const before = { ...items };
    const [renamed, again] = [pageOfCourse("新名字.json", "新标题"), pageOfCourse("新名字.json", "又改了")];
    const { store, edits } = resume(renamed);
    expect(edits).toEqual(IN_UNIT.edits);
    const more = { ...edits, texts: { student: "姓名：张三丰\n学号：007" } };
    store.save(more);
    expect(resume(renamed)).toMatchObject({ count: 1, edits: more });

    const next = resume(again);
    expect(next).toMatchObject({ count: 1, edits: more });
    next.store.clear(() => true);
    expect({ ...items }).toEqual(before);
    resume(again).store.clear(() => false);
    expect({ ...items }).toEqual(before);
  });
});

test.each([
  ["a notebook", () => readNotebook(fixture("submission.ipynb"))],
  ["text", () => notebookInText(read("submission.txt"))!],
])("a submission of format 1, as %s, gives its student and both answers", (_, open) => {
  const { answers, written, ...rest } = readSubmission("a.ipynb", open(), readLesson(HOMEWORK));
  expect(rest).toMatchObject({ name: "张三", number: "007", isMarkable: true, notes: [] });
  expect([...answers.values(), ...written.values()]).toEqual([ANSWER, WORDS]);
});

test("an .evalbook-saved.json of format 1 tells an untouched export from an edited one", () => {
  const desk = new Desk();
  cpSync(fixture("exported"), desk.folder, { recursive: true });
  expect(isChanged(desk.path("homework.ipynb"))).toBe(false);
  appendFileSync(desk.path("homework.ipynb"), "\n");
  expect(isChanged(desk.path("homework.ipynb"))).toBe(true);
});

test("a working copy's record with no version is the teacher's, and knows each of its files", () => {
  const desk = new Desk();
  cpSync(fixture("copy-record.json"), desk.path(".evalbook-copy.json"));
  const { edition, files } = readRecord(desk.folder);
  expect([edition, files]).toEqual(["teacher", JSON.parse(read("copy-record.json"))]);
  expect(files["notebooks/homework.ipynb"]).toBe(digestOf(readFileSync(HOMEWORK)));
});

test("a working copy's record of version 2 gives its edition and its files", () => {
  const desk = new Desk();
  cpSync(fixture("copy-record-2.json"), desk.path(".evalbook-copy.json"));
  expect(readRecord(desk.folder)).toEqual({
    edition: "student",
    files: JSON.parse(read("copy-record.json")),
  });
});

test("hand marks of version 1 still hold for their answer, and the later overrules the earlier", () => {
  const lesson = readLesson(HOMEWORK);
  const { all } = readHandMarks(fixture("hand-marks.json"), [], lesson.title, lesson.homework);
  const [first, second] = JSON.parse(read("hand-marks.json")).marks;
  const row = readSubmission("a.ipynb", readNotebook(fixture("submission.ipynb")), lesson) as Submission;
  expect([...standingsOf(row, lesson.homework, all).values()]).toEqual([
    { state: "marked", points: 1, marks: [second], overruled: [first] },
  ]);
});

test("a project's secret of version 1 gives the tables that it gave", () => {
  const lesson = new Lesson(readNotebook(HOMEWORK), new Desk().path("project.ipynb"));
  cpSync(fixture("project-secret.json"), secretFileOf(lesson));
  const { name, tables } = readTerm(lesson);
  expect([name, digestOf([...tables.values()].join(""))]).toMatchInlineSnapshot(`
    [
      "T9c1452ca",
      "8f39bbd11eb423ec62fa2355eee83aa3de1d1ddbf9205b97ce88ab31fe5bc27b",
    ]
  `);
});

test("an .evalbook-course.json of version 1 knows its course, and the files of its lessons", () => {
  const desk = new Desk();
  cpSync(fixture("unit-record.json"), desk.path(".evalbook-course.json"));
  for (const name of ["index.html", "01-homework.html"]) writeFileSync(desk.path(name), "");
  const unit = readCourse(fixture("course.json"));
  expect(() => checkOneCourse(desk.folder, undefined)).toThrow(unit.title);
  checkOneCourse(desk.folder, unit);
  expect(unitChanges(desk.folder, unit, () => "02-homework")).toContainEqual([
    desk.path("01-homework.html"),
    undefined,
  ]);
});
