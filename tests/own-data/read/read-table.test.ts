import { truncateSync } from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { readTable, type ReadTableOptions, toDataset } from "../../../lib/index";
import { toGbk, useTableFiles, workbook } from "./table-files";

const { folder, save, warnings } = useTableFiles();
const valuesOf = async (content: string | Uint8Array, options?: ReadTableOptions, name?: string) =>
  (await readTable(save(content, name), options)).values;
/** Reads values as the second column of a file. */
const column = async (cells: string[], options?: ReadTableOptions, delimiter = ",") => {
  const lines = [`k${delimiter}v`, ...cells.map((cell) => `row${delimiter}"${cell}"`)];
  return ((await valuesOf(lines.join("\n"), options)) as unknown[][]).map((row) => row[1]);
};

describe("a file as people save it gives the same table as a clean one", () => {
  const NAMES = ["学号", "入学", "学费", "备注"];
  const ROWS = [
    ["003", "2023-09-01", null, '他说"可以", 就来了'],
    ["120", "2024-02-26", 5200.5, "转专业（２次）"],
    ["045", "2023-12-13", -80, "无"],
  ];
  const lines = (d: string): string[] => [
    NAMES.join(d),
    ["003", "2023-09-01", "", '"他说""可以"", 就来了"'].join(d),
    ...ROWS.slice(1).map((row) => row.join(d)),
  ];
  const [head, ...body] = lines(",");
  const clean = `${lines(",").join("\n")}\n`;
  const records = ROWS.map((row) => Object.fromEntries(NAMES.map((name, j) => [name, row[j]])));
  const sheet = ROWS.map(([id, , ...rest], i) => [id, { day: [45170, 45348, 45273][i] }, ...rest]);
  const utf16 = Buffer.from(lines("\t").join("\r\n"), "utf16le");

  test.each<[string, string | Uint8Array, string?]>([
    ["clean", clean],
    ["a BOM and CRLF", `\ufeff${clean.replaceAll("\n", "\r\n")}`],
    ["old Mac and mixed line ends", clean.replace("\n", "\r").replace("\n", "\r\n")],
    ["GBK", toGbk(clean)],
    ["UTF-16 with a BOM", Buffer.concat([Buffer.of(0xff, 0xfe), utf16]), "t.txt"],
    ["big-endian UTF-16 without one", Buffer.from(utf16).swap16(), "t.txt"],
    ["semicolons and decimal commas", lines(";").join("\n").replace("5200.5", "5.200,5")],
    ["a line that names the delimiter", `sep=|\n${lines("|").join("\n")}`],
    ["spaces after the commas", lines(", ").join("\n")],
    ["a comma at the end of each line", lines(",").join(",\n")],
    [
      "a title and empty rows",
      ["新生名单,,,", ",,,", head, body[0], "  ", ",,,", ...body.slice(1)].join("\n"),
    ],
    ["export details", ["导出人：,教务处", "导出日期：,2024-03-01", "", clean].join("\n")],
    ["names for groups of columns", `基本信息,,其他,\n${clean}`],
    [
      "totals, dashes and a repeated header",
      [head, ",,-,", body[0], head, ...body.slice(1), "合计,,5120.5,"].join("\n"),
    ],
    [
      "typing by hand",
      clean
        .replace("学号,入学", " 学号\u3000,入学 ")
        .replace("2023-09-01,", "2023年9月1日,N/A")
        .replace("2024-02-26,5200.5", '2024/2/26,"５,２００.５"')
        .replace("2023-12-13,-80", "2023.12.13, −80 "),
    ],
    ["day first, proven by a 26", clean.replace(/(\d{4})-(\d\d)-(\d\d)/g, "$3/$2/$1")],
    ["the wrong extension", clean, "t.xls"],
    ["JSON", JSON.stringify(records, null, 2), "t.json"],
    [
      "JSON with a wrapper, a comment and NaN",
      `// 导出\n{"data": ${JSON.stringify(records).replace("null", "NaN")},}`,
      "t.json",
    ],
    ["JSON in pandas' split layout", JSON.stringify({ columns: NAMES, data: ROWS }), "t.json"],
    ["JSON Lines", records.map((record) => JSON.stringify(record)).join("\r\n\r\n"), "t.jsonl"],
    [
      "a workbook with notes and a title",
      workbook({ 说明: [["见下页"]], 名单: [["新生名单"], [], NAMES, ...sheet] }),
      "t.XLSX",
    ],
  ])("%s", async (_, content, name) => {
    const frame = await readTable(save(content, name));
    expect(frame.columns).toEqual(NAMES);
    expect(frame.values).toEqual(ROWS);
    expect(frame.dtypes).toEqual(["string", "string", "float32", "string"]);
  });

  test("a clean file gets no warning, and each thing left out gets one", async () => {
    await valuesOf(clean);
    expect(warnings).toEqual([]);
    await valuesOf(["新生名单", head, ",,-,", ...body, head, "合计,,5120.5,"].join("\n"));
    expect(warnings.join("\n")).toMatch(
      /line 2: .*新生名单[^]*line 7: .*header[^]*line 8: .*totals[^]*line 3: .*missing/,
    );
  });

  test("dates are the same in every time zone", async () => {
    for (const zone of ["America/New_York", "Asia/Shanghai"]) {
      vi.stubEnv("TZ", zone);
      expect(await valuesOf(workbook({ a: [NAMES, ...sheet] }))).toEqual(ROWS);
      expect(await column(["2024/3/10 2:30"])).toEqual(["2024-03-10 02:30:00"]);
    }
    vi.unstubAllEnvs();
  });
});

describe("types", () => {
  test.each<[string[], unknown[]?]>([
    [["007", "105"]],
    [["110101199003070011", "11010119900307002X"]],
    [["110101199003070011", "12"]],
    [["NA", "EU"]],
    [["None", "无", "-"]],
    [["12E345", "1"]],
    [
      ["1,280", "36"],
      [1280, 36],
    ],
    [
      ["1.280", ".5", "1e3", "(2.5)", "+4"],
      [1.28, 0.5, 1000, -2.5, 4],
    ],
    [
      ["12%", "0.7%"],
      [0.12, 0.007],
    ],
    [
      ["¥1,200.50", "36元"],
      [1200.5, 36],
    ],
    [
      ["", "1", "无", "#DIV/0!", "--", "null"],
      [null, 1, null, null, null, null],
    ],
    [
      ["好", "NULL", "N/A"],
      ["好", null, null],
    ],
    [
      ["TRUE", "false"],
      [true, false],
    ],
    [
      ["5 Mar 2024", "March 6, 2024"],
      ["2024-03-05", "2024-03-06"],
    ],
    [
      ["2024-03-05T08:00:00+08:00", "2024年3月5日 下午2:05"],
      ["2024-03-05", "2024-03-05 14:05:00"],
    ],
  ])("%j", async (cells, expected) => {
    expect(await column(cells)).toEqual(expected ?? cells);
  });

  test("one odd value keeps a column as text, and the warning's option settles it", async () => {
    expect(await column(["1", "2", "约3"])).toEqual(["1", "2", "约3"]);
    expect(await column(["2024-01-01", "2024-01-02", "2024-02-30"])).toContain("2024-02-30");
    expect(warnings).toEqual([
      expect.stringMatching(/t\.csv, line 4: "v" stays text.*"约3".*missing: \["约3"\]/),
      expect.stringMatching(/line 4: .*"2024-02-30" is not a date/),
    ]);
    expect(await column(["1", "2", "约3"], { missing: ["约3"] })).toEqual([1, 2, null]);
    expect(await column(["1.10", " NA"], { asText: ["v"] })).toEqual(["1.10", " NA"]);
  });

  test("a comma that may be either mark is asked about", async () => {
    await expect(column(["1,280", "36"], {}, ";")).rejects.toThrow(
      /line 2: "1,280" in "v" may be 1280 or 1.28.*decimal/,
    );
    expect(await column(["1,280", "36"], { decimal: "," }, ";")).toEqual([1.28, 36]);
    expect(await valuesOf("a;b\n1.280;2,5")).toEqual([[1280, 2.5]]);
  });

  test("a date that may be read two ways stays text, and is refused as a time", async () => {
    const file = save("day,x,y\n3/4/2024,1,a\n5/6/2024,2,b");
    const frame = await readTable(file);
    expect(frame.column("day").values).toEqual(["3/4/2024", "5/6/2024"]);
    expect(() => toDataset(frame, { label: "y", time: "day" })).toThrow(
      /t\.csv, line 2: .*order of day and month.*dateOrder/,
    );
    expect((await readTable(file, { dateOrder: "mdy" })).column("day").values).toEqual([
      "2024-03-04",
      "2024-05-06",
    ]);
    await expect(column(["31/1/2024"], { dateOrder: "mdy" })).rejects.toThrow(
      /line 2: .*no date in the order/,
    );
  });

  test("long IDs keep their digits in JSON and workbooks", async () => {
    const id = "110101199003070011";
    expect(await valuesOf(`[{"id":${id},"user":{"tags":[1]},"x":0.12345678901234567}]`)).toEqual([
      [id, "[1]", 0.12345678901234566],
    ]);
    expect(
      await valuesOf(
        workbook({
          a: [
            ["id", "x"],
            [BigInt(id), 1],
          ],
        }),
      ),
    ).toEqual([[id, 1]]);
  });
});

describe("quotes and columns", () => {
  test.each([
    [['"Dull, and too long.', 'A 12" record.', "Fine\u0085really\u2028so", 'Call it "art.']],
    [['"Opens here', "plain", 'closes here"']],
  ])("stray quotes in a tab-separated file lose no rows (%#)", async (texts) => {
    const rows = texts.map((text, i) => [text, i % 2]);
    expect(await valuesOf(["text\ty", ...rows.map((row) => row.join("\t"))].join("\n"), {}, "t.tsv")).toEqual(
      rows,
    );
  });

  test("any quoted text comes back as it was, with any delimiter", async () => {
    const text = fc.string({ unit: fc.constantFrom(...'ab好,;|" \n\t'), maxLength: 12 }).map((s) => `x${s}y`);
    const tables = fc.array(fc.tuple(text, text, fc.integer()), { minLength: 1, maxLength: 5 });
    const property = fc.asyncProperty(tables, fc.constantFrom(",", ";", "\t"), async (rows, delimiter) => {
      const quote = (cell: unknown): string => `"${String(cell).replaceAll('"', '""')}"`;
      const content = [["p", "q", "n"], ...rows].map((row) => row.map(quote).join(delimiter)).join("\n");
      expect(await valuesOf(content)).toEqual(rows);
    });
    await fc.assert(property, { seed: 1, numRuns: 150 });
  });

  test("names that danfo uses itself break nothing, here or in derived frames", async () => {
    const names = ["values", "index", "columns", "__proto__", "head", "then", "shape", "$data", "2024"];
    const row = names.map((_, j) => `v${j}`);
    const frame = (await readTable(save([names, row, row].join("\n")))).head(1);
    expect([frame.columns, frame.values, frame.shape]).toEqual([names, [row], [1, 9]]);
    expect(frame.column("index").values).toEqual(["v1"]);
    expect(Object.values(toDataset(frame, { label: "values" }).X[0]).sort()).toEqual(row.slice(1));
  });

  test("every column gets a name of its own", async () => {
    expect((await readTable(save(",x,x,x_2,ｙ\n0,1,2,3,4"))).columns).toEqual([
      "列1",
      "x",
      "x_3",
      "x_2",
      "y",
    ]);
    expect(warnings).toHaveLength(2);
  });

  test("a header with a gap, or a single column, loses no row", async () => {
    expect(await valuesOf("a,,c\nx,y,z\nu,v,w")).toHaveLength(2);
    expect(await valuesOf("text\ngood; fine\nbad\nso so")).toEqual([["good; fine"], ["bad"], ["so so"]]);
  });
});

describe("a broken file gets its own message, and the option named there settles it", () => {
  const sheets = workbook({
    甲: [
      ["a", "b"],
      [1, 2],
    ],
    乙: [
      ["a", "b"],
      [3, 4],
    ],
  });
  test.each<[string | Uint8Array, RegExp, ReadTableOptions?, unknown[][]?]>([
    [
      'a,b\n"x\ny",1\n2,3,4',
      /t\.csv: line 4 has 3 fields, but the header has 2.*skipLines: \[4\]/,
      { skipLines: [4] },
      [["x\ny", 1]],
    ],
    [
      "a,b\n1,2\n3",
      /line 3 has 1 fields.*fillShortLines/,
      { fillShortLines: true },
      [
        [1, 2],
        [3, null],
      ],
    ],
    [
      'a,b\nx,1\n"y,2\nz,3',
      /line 3: .*not closed.*quotes: false/,
      { quotes: false },
      [
        ["x", 1],
        ['"y', 2],
        ["z", 3],
      ],
    ],
    ['a,b\n"x,1\ny" z,2', /line 2: .*not closed/],
    [
      "good\t1\nbad\t0",
      /line 1: this looks like data.*names/,
      { names: ["t", "y"] },
      [
        ["good", 1],
        ["bad", 0],
      ],
    ],
    [
      Buffer.from("a,b\nx,1\nJosé,2", "latin1"),
      /line 3: .*encoding/,
      { encoding: "windows-1252" },
      [
        ["x", 1],
        ["José", 2],
      ],
    ],
    [
      Buffer.concat([Buffer.from("a,b\n很好很好很好,1\n"), Buffer.of(0xe5), Buffer.from(",2")]),
      /line 3: .*not utf-8/,
    ],
    ['[\n{"a": 1},\n{"a": oops}\n]', /line 3: this is not valid JSON/],
    ['{"a": 1}\n{"a": 2}\n{"a": ', /line 3: this is not valid JSON/, { skipLines: [3] }, [[1], [2]]],
    ["", /the file is empty/],
    ["a,b\n", /no rows of data/],
    ["名单,,\na,b,c\n", /no rows of data/],
    [Buffer.from("d0cf11e0a1b11ae1", "hex"), /old \.xls.*save it as \.xlsx/],
    ["<html><table></table></html>", /web page/],
    [sheets.slice(0, 200), /damaged/],
  ])("case %#", async (content, message, options, rows) => {
    await expect(valuesOf(content)).rejects.toThrow(message);
    if (options) expect(await valuesOf(content, options)).toEqual(rows);
  });

  test("sheets", async () => {
    expect(await valuesOf(sheets)).toEqual([[1, 2]]);
    expect(warnings[0]).toMatch(/"甲" out of "甲", "乙"/);
    expect(await valuesOf(sheets, { sheet: "乙" })).toEqual([[3, 4]]);
    await expect(valuesOf(sheets, { sheet: 3 })).rejects.toThrow(/no sheet 3\. The sheets are "甲", "乙"/);
  });

  test("paths and options", async () => {
    const file = save("a,b\n1,2", "reviews.csv");
    await expect(readTable(path.join(folder, "review.csv"))).rejects.toThrow(
      /no such file\. Did you mean "reviews\.csv"/,
    );
    await expect(readTable(folder)).rejects.toThrow(/is a folder/);
    await expect(readTable(file, { sep: ";" } as never)).rejects.toThrow(/no option "sep"/);
    await expect(readTable(file, { encoding: "ansi" })).rejects.toThrow(/no encoding "ansi"/);
    await expect(readTable(file, { header: 9 })).rejects.toThrow(/header is 9/);
  });

  test("a file or an unpacked workbook past the limit is refused unread", async () => {
    const file = save("a,b\n", "huge.csv");
    truncateSync(file, 201 * 2 ** 20);
    await expect(readTable(file)).rejects.toThrow(/is 201 MB, and the limit is 200 MB/);
    const swollen = Buffer.from(sheets);
    swollen.writeUInt32LE(2 ** 30, swollen.lastIndexOf("PK\x01\x02") + 24); // An entry's unpacked size.
    await expect(valuesOf(swollen)).rejects.toThrow(/unpacked, the workbook is 1025 MB/);
  });
});
