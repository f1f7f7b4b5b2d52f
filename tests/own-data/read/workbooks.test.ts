import { strToU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { useTableFiles, workbook } from "./table-files";

const { read } = useTableFiles();
const TABLE = [
  ["a", "b"],
  ["x", 1],
  ["y", 2],
];
const BODY = TABLE.slice(1);
const inColumn = (cells) => [["k", "v"], ...cells.map((cell, i) => [`r${i}`, cell])];
const valuesOf = ({ rows }) => rows.map((row) => row[1]);

test("a workbook's parts may be UTF-16", async () => {
  const parts = Object.entries(
    unzipSync(
      workbook({
        表: {
          rows: [
            ["名", "值"],
            ["甲", 1],
          ],
        },
      }),
    ),
  );
  const wide = parts.map(([name, xml]) => [name, Buffer.from(`\ufeff${Buffer.from(xml)}`, "utf16le")]);
  expect((await read(zipSync(Object.fromEntries(wide)))).rows).toEqual([["甲", 1]]);
});

test("merged cells are filled down and across, but a heading is no value", async () => {
  const rows = [
    ["组", "省", "市", "值"],
    ["第一批"],
    ["甲", "北京", null, 1],
    [null, "浙江", "杭州", 2],
    [null, "浙江", "宁波", 4],
  ];
  const table = await read(workbook({ a: { rows, merges: ["A2:D2", "A3:A1048576", "B3:C3"] } }));
  expect(table.rows).toEqual([
    ["第一批", null, null, null],
    ["甲", "北京", "北京", 1],
    ["甲", "浙江", "杭州", 2],
    ["甲", "浙江", "宁波", 4],
  ]);
  expect(table.notices).toMatchObject([
    { kind: "merged-cells", column: "组", line: 4 },
    { kind: "merged-cells", column: "市", line: 3 },
  ]);
});

test.each(["hidden", "veryHidden"])("a sheet that is %s is read only if it is asked for", async (state) => {
  const book = workbook({
    码表: {
      rows: [
        ["c", "d"],
        [3, 4],
      ],
      state,
    },
    空: [],
    数据: TABLE,
  });
  expect(await read(book)).toMatchObject({ rows: BODY, notices: [{ kind: "sheet", value: "数据" }] });
  expect(await read(book, { sheet: "码表" })).toMatchObject({ rows: [[3, 4]], kinds: [] });
  expect((await read(book, { sheet: 3 })).rows).toEqual(BODY);
});

test("hidden rows and columns are read, with a notice", async () => {
  const sheet = {
    rows: TABLE,
    rowAttributes: { 3: 'hidden="1"' },
    before: '<cols><col min="2" max="2" hidden="true"/></cols>',
  };
  expect(await read(workbook({ sheet }))).toMatchObject({
    rows: BODY,
    notices: [
      { kind: "hidden-cells", column: "b" },
      { kind: "hidden-cells", line: 3 },
    ],
  });
});

test.each([
  ["XFD", " ", []],
  ["XFD", "x", ["stray-cells"]],
  ["A", "x", ["footnote"]],
  ["K", "1", ["footnote"]],
])("a stray cell in column %s of the last row (%j) changes no value", async (column, text, kinds) => {
  const moreRows = `<row r="1048576"><c r="${column}1048576" t="str"><v>${text}</v></c></row>`;
  expect(await read(workbook({ a: { rows: TABLE, moreRows } }))).toMatchObject({
    names: ["a", "b"],
    rows: BODY,
    kinds,
  });
});

test("a number's format says whether it is a date, a time of day, a length of time or a number", async () => {
  const cases = [
    ['yyyy"年"m"月"d"日"', [45170], ["2023-09-01"]],
    ["[$-F800]dddd\\,\\ mmmm\\ dd", [45170.5], ["2023-09-01 12:00:00"]],
    ["h:mm", [0, 0.75], ["00:00:00", "18:00:00"]],
    ["h:mm", [45170.75], ["2023-09-01 18:00:00"]],
    ["h:mm", [0.5, 1.25], [12, 30]],
    ["[mm]:ss", [0.125, -0.25], [3, -6]],
    ['0.0"m"', [1.5], [1.5]],
    ["[Red]0%", [0.2], [0.2]],
    ["General\\d", [3], [3]],
  ];
  for (const [format, stored, expected] of cases) {
    const a = inColumn(stored.map((number) => ({ xml: ` s="3"><v>${number}</v>` })));
    expect(valuesOf(await read(workbook({ a }, { formats: [format] }))), format).toEqual(expected);
  }
  const durations = await read(workbook({ a: inColumn([{ hours: 6 }, { hours: 100 }]) }));
  expect([valuesOf(durations), durations.kinds]).toEqual([[6, 100], ["duration"]]);
  const from1904 = workbook({ a: inColumn([{ day: 1 }]) }, { settings: '<workbookPr date1904="1"/>' });
  expect(valuesOf(await read(from1904))).toEqual(["1904-01-02"]);
});

test("formulas give their stored values, and a notice where they have none", async () => {
  const formulas = (...stored) => inColumn(stored.map((value) => ({ xml: `><f>A1</f>${value}` })));
  const uncalculated = { settings: '<calcPr fullCalcOnLoad="1"/>' };
  const notices = [{ kind: "formulas", column: "v", line: 2, affectsVerdict: true }];
  expect((await read(workbook({ a: formulas("<v/>", "") }))).notices).toMatchObject(notices);
  expect((await read(workbook({ a: formulas("<v>0</v>", "<v>0</v>") }, uncalculated))).notices).toMatchObject(
    notices,
  );
  const calculated = await read(workbook({ a: formulas("<v>0</v>", "<v>5</v>") }, uncalculated));
  expect([valuesOf(calculated), calculated.kinds]).toEqual([[0, 5], []]);
  const results = [' t="str"><f>A1</f><v></v>', ' t="e"><f>A1</f><v>#DIV/0!</v>', "><v>1</v>"];
  const mixed = await read(workbook({ a: inColumn(results.map((xml) => ({ xml }))) }));
  expect([valuesOf(mixed), mixed.kinds]).toEqual([[null, null, 1], ["missing-values"]]);
});

test("shared strings come whole: runs, entities and escapes, without their phonetic guide", async () => {
  const strings =
    "<si><r><t>a </t></r><r><t>&#128512;&amp;</t></r><rPh><t>x</t></rPh></si><si><t>b_x0009_c\u0001</t></si>";
  const a = inColumn([0, 1].map((index) => ({ xml: ` t="s"><v>${index}</v>` })));
  expect(valuesOf(await read(workbook({ a }, { strings })))).toEqual(["a 😀&", "b\tc\u0001"]);
});

const withSheet = (xml) =>
  zipSync({ ...unzipSync(workbook({ a: TABLE })), "xl/worksheets/sheet0.xml": strToU8(xml) });

test("tags may have a prefix, and cells no address", async () => {
  const row = (...cells) =>
    `<x:row>${cells.map((text) => `<x:c t="str"><x:v>${text}</x:v></x:c>`).join("")}</x:row>`;
  const xml = `<x:worksheet xmlns:x="urn:x"><x:sheetData>${row("a", "b")}${row("c", "d")}</x:sheetData></x:worksheet>`;
  expect((await read(withSheet(xml))).rows).toEqual([["c", "d"]]);
});

test("a sheet that is cut short, misstates its size or has too many cells is refused", async () => {
  await expect(read(withSheet("<worksheet><sheetData><row><c><v>1</v></c></row>"))).rejects.toThrow(
    /damaged/,
  );

  const liar = Buffer.from(withSheet(" ".repeat(5_000_000)));
  liar.writeUInt32LE(100, liar.lastIndexOf("PK\x01\x02") + 24);
  await expect(read(liar)).rejects.toThrow(/misstates its size/);

  const wide = '<row><c r="A1"><v>1</v></c><c r="XFD1"><v>1</v></c></row>'.repeat(4000);
  await expect(read(withSheet(`<worksheet><sheetData>${wide}</sheetData></worksheet>`))).rejects.toThrow(
    /4,000 rows of 16,384 columns, and the limit is 50,000,000 cells/,
  );
});

test("a date keeps its meaning however its format writes the fraction of a second", async () => {
  const formats = ["\\.000", ".000", '"."0', ",00"].map((fraction) => `yyyy\\-mm\\-dd hh:mm:ss${fraction}`);
  const a = inColumn(formats.map((_, i) => ({ xml: ` s="${3 + i}"><v>45000.25</v>` })));
  expect(valuesOf(await read(workbook({ a }, { formats })))).toEqual(
    formats.map(() => "2023-03-15 06:00:00"),
  );
});

test.each([
  [["2023-03-15T06:00:00.000", "2023-03-16"], 0, ["2023-03-15 06:00:00", "2023-03-16"]],
  [["14:30:00.000", "T08:05:00Z", "1899-12-31T23:00:00"], 0, ["14:30:00", "08:05:00", "23:00:00"]],
  [["PT30H30M", "PT1H"], 2, [30.5, 1]],
])("a strict workbook's %j reads as an ordinary one's", async (stored, style, values) => {
  const a = inColumn(stored.map((text) => ({ xml: ` t="d" s="${style}"><v>${text}</v>` })));
  expect(valuesOf(await read(workbook({ a })))).toEqual(values);
});

test("an inline string that also has a value is read once", async () => {
  const cells = ["<v>甲</v><is><t>甲</t></is>", "<is><t>乙</t></is><v>0</v>", "<v>丙</v>"];
  const a = inColumn(cells.map((xml) => ({ xml: ` t="inlineStr">${xml}` })));
  expect(valuesOf(await read(workbook({ a })))).toEqual(["甲", "乙", "丙"]);
});

test.each(["./worksheets/", "/xl/worksheets/", "../xl/worksheets/", "Worksheets\\"])(
  "a sheet may lie in %s",
  async (folder) => {
    const parts = unzipSync(workbook({ a: TABLE }));
    const links = Buffer.from(parts["xl/_rels/workbook.xml.rels"]).toString().replace("worksheets/", folder);
    expect((await read(zipSync({ ...parts, "xl/_rels/workbook.xml.rels": strToU8(links) }))).rows).toEqual(
      BODY,
    );
  },
);

test("dates in digits alone are dates beside other dates, in a workbook and in CSV, and numbers by themselves", async () => {
  const days = ["2023-01-01", "2023-01-02", "2023-01-03", "2023-01-04 08:30:00"];
  const a = inColumn([{ day: 44927 }, 20230102, "20230103", 20230104083000]);
  expect(valuesOf(await read(workbook({ a })))).toEqual(days);
  expect(valuesOf(await read("k,v\na,2023.1.1\nb,20230102\nc,20230103\nd,20230104083000\n"))).toEqual(days);
  expect(valuesOf(await read("k,v\na,20230102\nb,20230103\n"))).toEqual([20230102, 20230103]);
  const odd = await read(workbook({ a: inColumn([{ day: 44927 }, 20230102, 20231345]) }));
  expect(odd.notices).toMatchObject([{ line: 4, value: "20231345", affectsVerdict: true }]);
});
