import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readTable } from "../../../lib/index";
import { useTableFiles, workbook } from "./table-files";

const { read, save } = useTableFiles();
const csv = (rows) => rows.map((row) => row.join(",")).join("\n");

const NAMES = ["姓名", "班级", "语文", "数学"];
const ROWS = [
  ["甲", "一班", 80, 91],
  ["乙", "一班", 55, 42],
  ["丙", "一班", 71, 75],
  ["丁", "二班", 64, 48],
  ["戊", "二班", 90, 83],
  ["己", "二班", 62, 70],
];
const TOTAL = ["合计", null, 422, 409];

describe("rows that are no data are left out, with a notice", () => {
  test.each([
    ["a total and a mean", [TOTAL, ["平均", null, 70.3, 68.2]], ["totals"]],
    [
      "a mean above a total",
      [
        ["Mean", null, 70, 68],
        ["Total", "-", 422, 409],
      ],
      ["totals"],
    ],
    [
      "a teacher's figures",
      [
        ["总分", null, 422, 409],
        ["最高分", null, 90, 91],
        ["及格率", null, "83%", "67%"],
      ],
      ["totals"],
    ],
    ["a total that is out of date", [["合 计：", null, 400, null]], ["totals"]],
    ["a total with no label", [[null, null, 422, 409]], ["totals"]],
    ["a total and any line under it", [TOTAL, ["教务处", null, null, null]], ["totals", "footnote"]],
    ["a credit above a total", [["制表人：张三", null, null, null], TOTAL], ["totals", "footnote"]],
    ["a source and a count", [["数据来源：教务处"], ["共 6 条记录"]], ["footnote"]],
    ["a sentence with no mark", [["Figures are subject to revision", null, null, null]], ["footnote"]],
    ["numbered notes", [[], ["注：1. 缺考不计"], ["2. 满分 100"]], ["footnote"]],
    ["signatures", [["制表人：", "张三", "审核：", "李四"], ["2024年3月5日"]], ["footnote"]],
  ])("%s", async (_, below, kinds) => {
    const all = [NAMES, ...ROWS, ...below];
    for (const content of [csv(all), workbook({ all })]) {
      expect(await read(content)).toMatchObject({ names: NAMES, rows: ROWS, kinds });
    }
  });

  test.each(["小计", "South subtotal"])("subtotals such as %s, and a total at the top", async (word) => {
    const [first, second] = [
      [null, "一班 汇总", 206, 208],
      [null, word, 216, 201],
    ];
    const { rows, notices } = await read(
      csv([NAMES, TOTAL, ...ROWS.slice(0, 3), first, ...ROWS.slice(3), second]),
    );
    expect(rows).toEqual(ROWS);
    expect(notices).toMatchObject([{ kind: "totals", line: 2, text: expect.stringContaining("2, 6, 10") }]);
  });

  test("skipLines keeps them, and says so if it was given for another reason", async () => {
    const content = csv([NAMES, ...ROWS, TOTAL]);
    expect(await read(content, { skipLines: [] })).toMatchObject({ rows: [...ROWS, TOTAL], kinds: [] });
    expect((await read(content, { skipLines: [2] })).notices).toMatchObject([
      { kind: "possible-totals", line: 8, affectsVerdict: true },
    ]);
  });
});

describe("a row of data is never taken for a total or a note", () => {
  test.each([
    ["firm,revenue\nShell,380\nBP,240\nEni,130\nTotal,390", ["possible-totals"]],
    ["name,score\nAnn,80\nBob,90\nCid,70\nDan,60\nEve,55\nMax,90", ["possible-totals"]],
    ["grade,n\nPoor,1\nGood,5\nAverage,3", ["possible-totals"]],
    ["k,v\na,1\nb,1\nc,2\nd,4\ne,8\nf,16", ["possible-totals"]],
    ["title,year\nAlien,1979\nHeat,1995\nUp,2009\nTotal Recall,1990", []],
    ["指标,甲,乙\n人口,10,20\n面积,300,500\n产值,5,8\n平均工资,6000,7000", []],
    ["rating,n\nAverage,2\nGood,4\nPoor,3\nAverage,3", []],
    ["text,y\nbad,0\nfine,1\nworth the total,1\nawful,0", []],
    ["name,a,b\nAnn,1,2\nBob,3,4\nMax,5,9\nZoe,2,2", []],
    ["评论,标签\n好吃,1\n难吃,0\n备注：不要辣,", []],
    ["text,y,z\nhello,1,a\nbye,0,b\n#tag fun,,", []],
    ["姓名,语文,数学\n甲,1,2\n乙,3,5\n\n王五,,", []],
  ])("%j", async (content, kinds) => {
    const table = await read(content);
    expect(table.rows).toHaveLength(content.split(/\n+/).length - 1);
    expect(table.kinds).toEqual(kinds);
  });

  test("even beside a real total", async () => {
    const rows = [...ROWS, ["Max", null, 99, 98]];
    expect((await read(csv([NAMES, ...rows, ["Total", null, 521, 507]]))).rows).toEqual(rows);
  });

  test("whatever small numbers and gaps it has", async () => {
    const number = fc.option(fc.integer({ min: 0, max: 9 }));
    const word = fc.constantFrom("Ann", "Min", "Max", "好", "平均水平", "totally", "注意");
    const table = fc.array(fc.tuple(word, number, number, number), { minLength: 1, maxLength: 12 });
    const property = fc.asyncProperty(table, async (rows) => {
      expect((await read(csv([["w", "a", "b", "c"], ...rows]))).rows).toEqual(rows);
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

describe("headers", () => {
  const BODY = [
    ["甲", 1, 2, 3, 4],
    ["乙", 5, 6, 7, 8],
  ];
  const JOINED = ["姓名", "期中_语文", "期中_数学", "期末_语文", "期末_数学"];

  test.each([
    ["姓名,期中,,期末,\n,语文,数学,语文,数学", JOINED],
    [",期中,期中,期末,期末\n姓名,语文,数学,语文,数学", JOINED],
    ["姓名,期中,期中,期末,期末\n,语文,数学,语文,数学", JOINED],
    ["姓名,成绩,,,名次\n,语文,数学,英语,", ["姓名", "语文", "数学", "英语", "名次"]],
  ])("two rows: %j", async (header, names) => {
    expect(await read(`${header}\n${csv(BODY)}`)).toMatchObject({
      names,
      rows: BODY,
      kinds: ["two-row-header"],
    });
  });

  test("merged cells prove a second row even of years, and a third", async () => {
    const rows = [
      ["表一"],
      ["省", "粮食"],
      [null, "产量", null, "面积"],
      [null, 2022, 2023, 2022, 2023],
      ...BODY,
    ];
    const merges = ["A1:E1", "A2:A4", "B2:E2", "B3:C3", "D3:E3"];
    expect(await read(workbook({ a: { rows, merges } }))).toMatchObject({
      names: ["省", "粮食_产量_2022", "粮食_产量_2023", "粮食_面积_2022", "粮食_面积_2023"],
      rows: BODY,
      kinds: ["title", "two-row-header"],
    });
  });

  test("a first row of words under a header with a gap is data", async () => {
    const { rows } = await read("姓名,语文,,英语\n张,缺考,缺考,缺考\n李,1,2,3\n王,3,4,4\n赵,5,6,4");
    expect(rows.map((row) => row[0])).toEqual(["张", "李", "王", "赵"]);
  });

  test.each([0, 1, 3])("a row that spills past the header is data, at position %i", async (at) => {
    const lines = ["对,早,,", "对,好,,", "错,晚,,"].toSpliced(at, 0, "错,买一,送一,快来");
    const { names, rows, notices } = await read(["类,文,,", ...lines].join("\n"));
    expect([names.slice(0, 2), rows.length]).toEqual([["类", "文"], 4]);
    expect(notices[0]).toMatchObject({ kind: "stray-cells", line: at + 2, value: "送一" });
    const ragged = ["类,文", ...lines].join("\n").replaceAll(",,", "");
    await expect(read(ragged)).rejects.toThrow(`line ${at + 2} has 4 fields, but the header has 2`);
  });
});

describe("columns aligned by spaces", () => {
  test.each([
    [
      "  a    b\n 0.1  12\n10.5   3",
      [
        [0.1, 12],
        [10.5, 3],
      ],
    ],
    [
      "城市       人口\nNew York   8,300\n北京       21,500.5",
      [
        ["New York", 8300],
        ["北京", 21500.5],
      ],
    ],
    [
      'a b c\n18.0   8\t"a car"\n15.0   ?\t"van"\n9   4\t"bus"\n9   5\t"cab"\n7   5\t"cab"',
      [
        [18, 8, "a car"],
        [15, null, "van"],
        [9, 4, "bus"],
        [9, 5, "cab"],
        [7, 5, "cab"],
      ],
    ],
  ])("%j", async (content, rows) => {
    expect(await read(content)).toMatchObject({ rows, kinds: expect.arrayContaining(["delimiter"]) });
  });

  test("may have row names with no heading, as R writes them", async () => {
    const { names, rows } = await read('"x" "y"\n"a" 1 2\n"b" 3 5\n"c" 4 1\n"d" 2 2');
    expect([names, rows[0]]).toEqual([
      ["列1", "x", "y"],
      ["a", 1, 2],
    ]);
  });

  test("need names where they have none", async () => {
    await expect(read("7  2\n3  4.5\n5  6")).rejects.toThrow(/looks like data/);
    expect((await read("7  2\n3  4.5", { names: ["a", "b"] })).rows).toEqual([
      [7, 2],
      [3, 4.5],
    ]);
  });

  test.each([
    "Product name\niPhone 12\nPixel 8",
    "text\nvery good\nnot  bad\nso so so",
    "a b\tc\n1 2\t3\n4 5\t6",
  ])("are not seen in %j", async (content) => expect((await read(content)).kinds).toEqual([]));
});

test("an ARFF file is refused by name", async () => {
  await expect(read("% x\n@RELATION r\n@ATTRIBUTE a real\n@DATA\n1\n")).rejects.toThrow(/ARFF/);
});

test("JSON may key its records by number, and hold any line separator in a text", async () => {
  const keyed = { 0: { prediction: "A", gold: "A" }, 1: { prediction: "B", gold: "C" } };
  expect(await read(JSON.stringify(keyed, null, 1))).toMatchObject({
    names: ["prediction", "gold"],
    rows: [
      ["A", "A"],
      ["B", "C"],
    ],
  });
  const details = { type: "GEN", 3: keyed[0], 7: keyed[1] };
  const frame = await readTable(save(JSON.stringify({ accuracy: 50, details })));
  expect([frame.index, frame.columns]).toEqual([
    [3, 7],
    ["prediction", "gold"],
  ]);
  const lines = ["a\u2028b", "c\u2029d"].map((text) => JSON.stringify({ text })).join("\n");
  expect((await read(lines)).rows).toEqual([["a\u2028b"], ["c\u2029d"]]);
});
