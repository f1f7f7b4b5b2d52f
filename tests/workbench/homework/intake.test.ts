/** A class as it arrives: its zips, its roster, and whose each file is. All of it is synthetic. */
import { mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { crc32, deflateRawSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { noAnswers } from "../../../lib/workbench/homework/grade/answers";
import { decodeName } from "../../../lib/workbench/homework/grade/intake/file-names";
import { readRoster } from "../../../lib/workbench/homework/grade/intake/roster";
import { sheetOf } from "../../../lib/workbench/homework/grade/intake/sheet";
import { notesOf } from "../../../lib/workbench/homework/grade/results";
import { readClass } from "../../../lib/workbench/homework/grade/submissions";
import { textOfNotebook } from "../../../lib/workbench/lesson/as-text";
import { notebookFor } from "../../../lib/workbench/lesson/editions";
import { formatNotebook } from "../../../lib/workbench/lesson/json";
import { Lesson } from "../../../lib/workbench/lesson/lesson";
import { identityText } from "../../../lib/workbench/lesson/marks";
import { writeWhole } from "../../../lib/workbench/system/files.mjs";
import { toGbk, workbook } from "../../own-data/read/table-files";
import { code, Desk } from "../handout/notebooks";
import { answered, DOUBLE, homeworkLesson } from "./lesson";

const desk = new Desk();
const own = homeworkLesson();
own.cells.push(code('const table = "./成绩.csv";'));
writeWhole(desk.path("成绩.csv"), "x\n1\n");
const lesson = new Lesson(own, desk.path("翻倍.ipynb"));

const notebook = (name = "张三", number = "2026001") =>
  answered(notebookFor(lesson, "student"), { student: identityText({ name, number }), double: DOUBLE });
const work = (name?, number?) => formatNotebook(notebook(name, number));
const gbk = (text: string) => Buffer.from(toGbk(text));

type Header = { flags?: number; size?: number; crc?: number; mode?: number; method?: number };

/** A zip whose names and headers are exactly as given, as no zip library would write them. */
function zip(...entries: [string | Buffer, string | Buffer, Header?][]): Buffer {
  const ints = (width: number, ...values: number[]) =>
    Buffer.from(
      values.flatMap((value) => Array.from({ length: width }, (_, i) => (value >>> (8 * i)) & 255)),
    );
  const [bodies, directory]: Buffer[][] = [[], []];
  let offset = 0;
  for (const [given, content, header = {}] of entries) {
    const [name, bytes] = [Buffer.from(given), Buffer.from(content)];
    const { flags = 0, size = bytes.length, crc = crc32(bytes), mode = 0, method = 8 } = header;
    const data = deflateRawSync(bytes);
    const shared = [
      ints(2, 20, flags, method, 0, 0),
      ints(4, crc, data.length, size),
      ints(2, name.length, 0),
    ];
    bodies.push(Buffer.concat([ints(4, 0x04034b50), ...shared, name, data]));
    directory.push(
      ints(4, 0x02014b50),
      ints(2, 20),
      ...shared,
      ints(2, 0, 0, 0, 0, mode),
      ints(4, offset),
      name,
    );
    offset += bodies.at(-1)!.length;
  }
  const list = Buffer.concat(directory);
  const end = [
    ints(4, 0x06054b50, 0),
    ints(2, entries.length, entries.length),
    ints(4, list.length, offset),
    ints(2, 0),
  ];
  return Buffer.concat([...bodies, list, ...end]);
}

/** What became of each file: the name in it, or the reason. */
async function fates(place: string) {
  const { submissions, setAside } = await readClass(place, lesson);
  return Object.fromEntries([
    ...submissions.map(({ file, name, isMarkable, notes }) => [file, isMarkable ? name : notes.join()]),
    ...setAside.map(({ file, why }) => [file, `aside: ${why}`]),
  ]);
}

function fatesIn(bytes: Buffer | string, name = "class.zip") {
  writeWhole(desk.path(name), bytes);
  return fates(desk.path(name));
}

const saying = (text: string) => expect.stringContaining(text);

describe("files", () => {
  test("every file of a platform's zip gets a row or a reason, and nothing is written", async () => {
    const pages = zip(["翻倍.ipynb", work("李四"), { flags: 0x800 }], ["成绩.csv", "x\n1\n"]);
    const bytes = zip(
      [gbk("一班\\"), ""],
      [gbk("一班\\张三.ipynb"), work()],
      [gbk("一班/李四.zip"), zip(["附件.zip", pages])],
      ["王五/.作业.json", work("王五")],
      ["王五/.作业.json", work("又一个")],
      ["王五/.ipynb_checkpoints/a-checkpoint.ipynb", work("王五")],
      ["../../外面.txt", work("赵六")],
      ["__MACOSX/._a.ipynb", "\0\x05\x16\x07"],
      [".DS_Store", "\0"],
      ["老师.ipynb", formatNotebook(own)],
      ["link.ipynb", "老师.ipynb", { mode: 0o120777 }],
      ["a.docx", zip(["[Content_Types].xml", ""], ["word/document.xml", ""])],
    );
    writeWhole(desk.path("class.zip"), bytes);
    const before = readdirSync(desk.folder, { recursive: true });
    expect(await fates(desk.path("class.zip"))).toEqual({
      "一班/张三.ipynb": "张三",
      "一班/李四.zip/附件.zip/翻倍.ipynb": "李四",
      "一班/李四.zip/附件.zip/成绩.csv": "aside: 讲义附带的文件",
      "王五/.作业.json": "王五",
      "王五/.作业.json（2）": "又一个",
      "王五/.ipynb_checkpoints/a-checkpoint.ipynb": "aside: JupyterLab 的自动备份",
      "../../外面.txt": "赵六",
      "__MACOSX/._a.ipynb": saying("aside: 系统"),
      ".DS_Store": saying("aside: 系统"),
      "老师.ipynb": "aside: 老师的笔记本",
      "link.ipynb": saying("链接"),
      "a.docx": saying("Word"),
    });
    expect(readdirSync(desk.folder, { recursive: true })).toEqual(before);
  });

  test.runIf(process.platform === "linux")("a folder may have GBK names, zips and links in it", async () => {
    const folder = Buffer.concat([Buffer.from(desk.path("disk") + "/"), gbk("郑伟")]);
    mkdirSync(folder, { recursive: true });
    writeFileSync(Buffer.concat([folder, gbk("/作业.ipynb")]), work("郑伟"));
    writeWhole(desk.path("disk/.a.zip"), zip(["b", work()]));
    symlinkSync(desk.path("disk"), desk.path("disk/loop"));
    expect(await fates(desk.path("disk"))).toEqual({
      "郑伟/作业.ipynb": "郑伟",
      ".a.zip/b": "张三",
      loop: saying("链接"),
    });
  });

  test.each(["张三", "郑伟", "谢伟_01", "毛毛.ipynb"])("%s is read from GBK and from UTF-8", (name) => {
    expect([gbk(name), Buffer.from(name)].map(decodeName)).toEqual([name, name]);
  });

  test("an accented name in UTF-8 is not taken for GBK", () => {
    expect(decodeName(Buffer.from("José Müller"))).toBe("José Müller");
  });

  test("work that was copied as text is read as Notepad saves it", async () => {
    const text = `老师好\r\n${textOfNotebook(notebook())}`;
    const wide = Buffer.from(`\uFEFF${text}`, "utf16le");
    const saved = [text, `\uFEFF${text}`, wide, Buffer.from(wide).swap16(), gbk(text), gbk(work())];
    const found = await fatesIn(zip(...saved.map((content, i) => [`${i}.txt`, content] as [string, Buffer])));
    expect(Object.values(found)).toEqual(saved.map(() => "张三"));
  });

  const many = (count: number, header?: Header) =>
    Array.from({ length: count }, (_, i): [string, string, Header?] => [`${i}`, "", header]);
  const nested = (depth: number): Buffer => zip(["a.zip", depth > 1 ? nested(depth - 1) : work()]);

  test.each<[string, () => string | Buffer, Header?]>([
    ["不是笔记本", () => "[]"],
    ["不是笔记本", () => '{"nbformat":4,"cells":[null]}'],
    ["不是笔记本", () => '{"nbformat":4,"cells":[{"source":7}]}'],
    ["更新版本", () => '{"nbformat":4,"cells":[{"metadata":{"evalbook":{"version":2}}}]}'],
    ["文件是空的", () => ""],
    ["网页", () => "<!DOCTYPE html><title>翻倍</title>"],
    ["PDF", () => "%PDF-1.7"],
    ["RAR", () => "Rar!\x1a\x07"],
    ["7z", () => Buffer.from("377abcaf271c", "hex")],
    ["不完整", () => textOfNotebook(notebook()).slice(0, -30)],
    ["有密码", work, { flags: 1 }],
    ["压缩方法", work, { method: 14 }],
    ["压缩包损坏", work, { crc: 1 }],
    ["压缩包损坏", () => Buffer.alloc(1e7), { size: 10 }],
    ["压缩包损坏", () => zip(["a", work()]).subarray(0, 300)],
    ["压缩包是空的", () => zip()],
    ["文件超过 256 MB", () => "", { size: 3e9 }],
    ["超过 3200 个", () => zip(...many(3201))],
    ["解压后超过 256 MB", () => zip(...many(6, { size: 49e6 }))],
    [
      "解压后超过 256 MB",
      () => zip(...many(6).map(([name]) => [name, zip(["a", "", { size: 49e6 }])] as [string, Buffer])),
    ],
    ["不止 4 层", () => nested(4)],
  ])("one student's file says %s, and the class goes on (%#)", async (why, content, header) => {
    const found = await fatesIn(zip(["bad.zip", content(), header], ["good", work()]));
    expect(Object.values(found)).toEqual([saying(why), "张三"]);
  });

  test("the class's own zip is refused past a limit, by its list of files alone", async () => {
    await expect(fatesIn(zip(...many(21, { size: 50e6 })))).rejects.toThrow("解压后超过 1024 MB");
    await expect(fatesIn(zip(...many(12_801)))).rejects.toThrow("超过 12800 个");
    await expect(fatesIn("Rar!", "class.rar")).rejects.toThrow("请先解压");
  });

  test("whichever byte of a zip is damaged, no answer is changed", async () => {
    const bytes = zip(["a", work()]);
    const damage = fc.asyncProperty(
      fc.nat(bytes.length - 1),
      fc.integer({ min: 1, max: 255 }),
      async (at, bits) => {
        writeWhole(desk.path("flipped.zip"), zip(["a.zip", Buffer.from(bytes.with(at, bytes[at] ^ bits))]));
        const [{ isMarkable, answers, notes }] = (await readClass(desk.path("flipped.zip"), lesson))
          .submissions;
        expect(isMarkable ? [...answers.values()] : notes).toEqual([
          isMarkable ? DOUBLE : saying("没有批改"),
        ]);
      },
    );
    await fc.assert(damage, { seed: 1, numRuns: 60 });
  });

  test("a swapped 学号, a missing written answer and an answered teacher's copy are noted", async () => {
    const copy = formatNotebook(answered(own, { double: DOUBLE }));
    writeWhole(
      desk.path("noted.zip"),
      zip(["a", work("2026001", "张三")], ["b", work("张三 2026001", "")], ["c", copy]),
    );
    const [swapped, together, teachers] = (await readClass(desk.path("noted.zip"), lesson)).submissions;
    for (const one of [swapped, together])
      expect(one).toMatchObject({ name: "张三", number: "2026001", remarks: [saying("学号填在了姓名处")] });
    expect(swapped.notes).toContain("练习 4：没有文字回答");
    expect(teachers).toMatchObject({ isMarkable: true, remarks: [saying("教师版")] });
  });
});

describe("a roster", () => {
  async function read(content: string | Uint8Array) {
    const told: string[] = [];
    writeWhole(desk.path("名单"), content);
    const students = await readRoster(desk.path("名单"), (message) => told.push(message));
    return { students: students.map(({ number, name }) => `${number} ${name}`), told: told.join() };
  }

  const rows = [
    ["某大学学生名单（学号、姓名）"],
    ["课程：机器学习", "", "任课教师姓名：王老师", "学期：秋"],
    ["序号", "学号/工号", "姓　名", "教师姓名"],
    ["1", "007", "张　三", "王老师"],
    ["2", "", "旁听生", "王老师"],
    ["3", "202600000000000012", "Mary Ann", "王老师"],
    ["", "合计", "3 人"],
    ["制表人：李"],
  ];
  const csv = rows.map((row) => row.join()).join("\r\n");

  test.each([csv, `\uFEFF${csv}`, gbk(csv), workbook({ 名单: rows })])(
    "is read between its titles and footers (%#)",
    async (content) => {
      expect(await read(content)).toEqual({
        students: ["007 张三", " 旁听生", "202600000000000012 Mary Ann"],
        told: saying("合计 3 人"),
      });
    },
  );

  test("may have two halves, a header on each page, numbers for text, and further sheets", async () => {
    const head = ["学生学号", "学生姓名", "学生学号", "学生姓名"];
    const pages = [
      head,
      [202600000001, "甲", 202600000003, "丙"],
      [202600000002, "乙"],
      head,
      [202600000004, "丁"],
    ];
    expect(await read(workbook({ 一班: pages, 二班: pages }))).toEqual({
      students: [..."甲乙丙丁"].map((name, i) => `20260000000${i + 1} ${name}`),
      told: saying("只读了第一张"),
    });
  });

  test.each([
    ["原学号,现学号,姓名\n1,2,甲", "2 列像是学号：原学号、现学号"],
    ["学号,中文姓名,英文姓名\n1,甲,A", "2 列像是姓名"],
    ["编号,名称\n1,甲", "写着“学号”和“姓名”"],
    ["学号,姓名\n2.02401E+11,甲", "末几位已经丢失"],
    ["学号,姓名\n1,甲\n1,乙", "出现了两次（甲、乙）"],
    [Buffer.from("d0cf11e0a1b11ae1", "hex"), "另存为不带密码的 .xlsx"],
  ])("says what to do (%#)", async (content, advice) => {
    await expect(read(content)).rejects.toThrow(advice);
  });
});

describe("whose a file is", () => {
  const person = (text: string) => ({ number: /\d*/.exec(text)![0], name: text.replace(/\d+ ?/, "") });
  const ROSTER = ["2026003 王五", "2026001 张伟", "2026002 张伟", "2026004 李四"].map(person);

  /** A file, what its notebook says, and its answer. A PDF has none. */
  const row = ([file, typed = "", answer = file]: string[]) => ({
    file,
    ...person(typed),
    ...noAnswers(),
    remarks: [],
    isMarkable: !file.endsWith(".pdf"),
    answers: new Map([[lesson.homework[0], answer]]),
    marks: new Map(),
  });
  const sheet = (files: string[][], roster?, setAside = []) =>
    sheetOf(files.map(row), setAside, "第 1 课　高斯", roster).map(
      (one) => `${one.number} ${one.name}|${one.file}|${notesOf(one).join("；")}`,
    );

  test.each([
    ["2026001-张三-高斯.ipynb", "", "2026001 张三", "取自文件名"],
    ["一班/王五的作业.zip/02-k-fold.ipynb", "", " 王五", "取自文件名"],
    ["张 三_1234567_assignsubmission_file_/a.ipynb", "", " 张三", "取自文件名"],
    ["B2026001_阿依古丽.pdf", "", "B2026001 阿依古丽", /^$/],
    ["zhangsan_LATE_1234567_7654321_a.ipynb", "2026001 张三", "2026001 张三", /^$/],
    ["机器学习第二次作业 (1).ipynb", "2026001 张三", "2026001 张三", /^$/],
    ["重交.ipynb", "", " ", /^没有填姓名、学号$/],
    ["2026002.ipynb", "2026001 张三", "2026001 张三", "不符"],
    ["李四/2026001-张三.ipynb", "2026001 张三", "2026001 张三", "“李四”这个名称"],
  ])("%s, with %j in it, is of %j", (file, typed, who, note) => {
    const [found, , notes] = sheet([[file, typed]])[0].split("|");
    expect([found, notes]).toEqual([who, expect.stringMatching(note)]);
  });

  test("the roster gives the order, 未交, and those who are not on it", () => {
    const files = [
      ["a", "2026999 旁听"],
      ["b", "02026002 张 伟"],
      ["c", "2026001 张伟"],
      ["d", "2026003 王五"],
    ];
    expect(
      sheet(
        files.map(([file, typed]) => [`班长李四/${file}`, typed]),
        ROSTER,
      ),
    ).toEqual([
      "2026003 王五|班长李四/d|",
      "2026001 张伟|班长李四/c|名单上还有同名的 2026002 张伟，只凭学号区分",
      "2026002 张伟|班长李四/b|名单上还有同名的 2026001 张伟，只凭学号区分",
      "2026004 李四||未交",
      "2026999 旁听|班长李四/a|不在名单上",
    ]);
  });

  test.each<[string, string[][], Record<number, RegExp>]>([
    ["a mistyped 学号", [["a", "2026030 王五"]], { 0: /^2026003 王五\|a\|.*2026030/ }],
    ["a classmate's 学号", [["a", "2026004 王五"]], { 0: /\|\|待核对/, 3: /\|\|待核对/, 4: /\|a\|可能是/ }],
    [
      "a classmate's 学号, in the right folder",
      [["王五/2026004-王五", "2026004 王五"]],
      { 0: /王五\|王五.*请核对/ },
    ],
    ["a shared name alone", [["a", "张伟"]], { 1: /\|\|待核对/, 2: /\|\|待核对/, 4: /\|a\|/ }],
    [
      "a shared name, and a 学号 in the file's",
      [["2026002张伟", "张伟"]],
      { 1: /\|\|未交；名单上还有同名/, 2: /\|2026002张伟\|/ },
    ],
    ["a slip in both", [["a", "2026040 李思"]], { 3: /\|\|待核对/, 4: /不在名单上/ }],
    [
      "a second, different work",
      [
        ["a", "2026003 王五"],
        ["b", "2026003 王五"],
      ],
      { 0: /\|\|待核对：交了 2 份/, 4: /\|a\|.*另见 b/, 5: /\|b\|.*另见 a/ },
    ],
    [
      "the same work twice",
      [
        ["a", "2026003 王五"],
        ["b", "2026003 王五", "a"],
      ],
      { 0: /\|a\|还交了 b/, 4: /答案同 a/ },
    ],
    [
      "a classmate's notebook",
      [
        ["李四/a", "2026003 王五"],
        ["b", "2026003 王五"],
      ],
      { 0: /\|b\|/, 3: /\|\|待核对/, 4: /不符/ },
    ],
    [
      "a PDF beside a notebook, and one alone",
      [["王五.pdf"], ["b", "2026003 王五"], ["李四.pdf"]],
      { 0: /\|b\|/, 3: /\|李四.pdf\|/, 4: /另交的文件/ },
    ],
    ["a file of nobody's", [["a"]], { 0: /未交；a 还不能确定/, 4: /认不出是谁的/ }],
  ])("%s", (_, files, expected) => {
    const lines = sheet(files, ROSTER);
    for (const [at, pattern] of Object.entries(expected)) expect(lines[at]).toMatch(pattern);
  });

  test("a file that may be another student's is disputed, and a long path is shortened", () => {
    const files = [
      ["班/作业/李四/a", "2026003 王五"],
      ["b", "2026003 王五"],
      ["c", "张伟"],
    ];
    const rows = sheetOf(files.map(row), [], "", ROSTER);
    expect(rows.filter(({ isDisputed }) => isDisputed).map(({ file }) => file)).toEqual([
      "班/作业/李四/a",
      "c",
    ]);
    expect(rows[3].remarks).toEqual(["待核对：…/李四/a 可能是这位学生的"]);
  });

  test("a student of whom only a backup came is not just 未交", () => {
    const backup = { file: "李四/.ipynb_checkpoints/a.ipynb", why: "备份" };
    expect(sheet([], ROSTER, [backup])[3]).toContain("未交；…/.ipynb_checkpoints/a.ipynb 没有批改");
  });

  test("one slip in a file never gives another's mark, or 未交, in silence", () => {
    const student = fc.constantFrom(...ROSTER);
    const handedIn = fc.record({
      by: student,
      field: fc.constantFrom("name", "number"),
      slip: fc.option(fc.oneof(student, fc.constantFrom(person(""), person("2026009 张玮"))), { freq: 2 }),
      naming: fc.constantFrom("plain", "page", "platform"),
    });
    const property = fc.property(fc.array(handedIn, { maxLength: 6 }), (files) => {
      const rows = files.map(({ by, field, slip, naming }, i) => {
        const { number, name } = { ...by, [field]: (slip ?? by)[field] };
        const path = { plain: "a", page: `${number}-${name}`, platform: `${by.number}${by.name}/a` }[naming];
        return row([`${path}(${i})`, number + name]);
      });
      const authors = new Map(rows.map((one, i) => [one, files[i].by]));
      const lines = sheetOf(rows, [], "", ROSTER);
      expect(lines.filter(({ file }) => file).length).toBe(files.length);
      expect(lines.slice(0, ROSTER.length)).toMatchObject(ROSTER);
      ROSTER.forEach((one, i) => {
        const notes = notesOf(lines[i]).join();
        if (notes === "未交") expect([...authors.values()]).not.toContain(one);
        if (notes === "") expect(authors.get(lines[i])).toBe(one);
      });
    });
    fc.assert(property, { seed: 1, numRuns: 600 });
  });
});
