import { expect, test } from "vitest";
import { noticesOf, readTable, sheetsOf, toDataset } from "../../../lib/index";
import { useTableFiles, workbook } from "./table-files";

const { read, save } = useTableFiles();
const faultOf = (work) =>
  work.then(
    () => expect.unreachable(),
    (error) => error,
  );
/** The options after a click on one of a question's choices. */
const answer = ({ option, about, choices }, k = 0) => ({
  [option]: about === undefined ? choices[k].value : { [about]: choices[k].value },
});
const CODE = /[{}]|选项/;

test.each([
  ["an old workbook", Buffer.from("d0cf11e0a1b11ae1", "hex"), /^“t\.csv”：这是旧版的 \.xls.*另存为/],
  ["an empty file", "\n", /没有数据/],
  ["a web page", "<html><table></table></html>", /其实是网页/],
  ["a cut workbook", workbook({ a: [["a"], [1]] }).slice(0, 300), /已损坏/],
  ["cut JSON Lines", '{"a":1}\n{"a":2}\n{"a":', /第 3 行：在末尾处不符合 JSON/],
])("%s is explained in Chinese", async (_, content, text) => {
  expect((await faultOf(read(content))).text).toMatch(text);
});

test("so is a file that is not there, a column that is not there, and a bad date", async () => {
  const path = save("日期,套餐\n2024-01-02,1\n上周,0\n2024-01-03,1\n");
  expect((await faultOf(readTable(path.replace(".csv", "")))).text).toMatch(/找不到.*是不是“t\.csv”/);
  const frame = await readTable(path);
  const refusal = async (roles) => (await faultOf((async () => toDataset(frame, roles))())).text;
  expect(await refusal({ label: "套饭" })).toMatch(/^表里没有“套饭”这一列。是不是“套餐”？/);
  expect(await refusal({ label: "" })).toMatch(/^还没有指明要预测的标签/);
  expect(await refusal({ label: "套餐", time: "日期", features: ["日期"] })).toMatch(
    /^第 3 行，时间列“日期”的“上周”不是日期/,
  );
});

test.each([
  [
    "no header",
    "1.5,7\n2.5,3\n",
    0,
    [
      [1.5, 7],
      [2.5, 3],
    ],
  ],
  [
    "long lines, above a total",
    "名,数\n甲,1\n乙,x,y\n丙,2\n丁,x,y\n戊,4\n己,8\n合计,15\n",
    0,
    [
      ["甲", 1],
      ["丙", 2],
      ["戊", 4],
      ["己", 8],
    ],
  ],
  [
    "a short line",
    "a,b,c\nx,1,2\ny,3\nz,4,5\n",
    0,
    [
      ["x", 1, 2],
      ["y", 3, null],
      ["z", 4, 5],
    ],
  ],
  ["a doubtful decimal mark", "a;b\nx;1,280\n", 1, [["x", 1.28]]],
  [
    "an open quote",
    'a,b\n"x,1\ny,2\n',
    0,
    [
      ['"x', 1],
      ["y", 2],
    ],
  ],
  ["a record that is no object", '[{"a":1},5,{"a":2}]', 0, [[1], [2]]],
])("%s is asked about, and the answer reads the file", async (_, content, k, rows) => {
  const { text, question } = await faultOf(read(content));
  expect(text).not.toMatch(CODE);
  expect((await read(content, answer(question, k))).rows).toEqual(rows);
});

test("a word among numbers is missing in that column alone, or the column is text", async () => {
  const content = "价,注\n1,面议\n面议,无\nNA,NA\n3,好\n";
  const { question } = (await read(content)).notices.find(({ affectsVerdict }) => affectsVerdict);
  const asMissing = await read(content, answer(question, 0));
  expect(asMissing.rows).toEqual([
    [1, "面议"],
    [null, "无"],
    [3, "好"],
  ]);
  const asText = await read(content, answer(question, 1));
  expect(asText.rows.map(([price]) => price)).toEqual(["1", "面议", "3"]);
  expect([...asMissing.notices, ...asText.notices].filter(({ affectsVerdict }) => affectsVerdict)).toEqual(
    [],
  );
  await expect(read(content, { missing: { 价格: ["面议"] } })).rejects.toThrow(/no such column/);
});

test("dates in doubt ask for their order", async () => {
  const content = "日,数\n3/4/2024,1\n5/4/2024,2\n";
  const [{ text, question }] = (await read(content)).notices;
  expect(text).not.toMatch(CODE);
  expect((await read(content, answer(question, 1))).rows[0][0]).toBe("2024-03-04");
});

test("the sheets are listed, the one that is read first, and one named 2023 can be chosen either way", async () => {
  const table = (value) => [
    ["a", "b"],
    ["x", value],
  ];
  const path = save(workbook({ 说明: [["读我"]], 空: [], 去年: table(1), 2023: table(2) }), "t.xlsx");
  expect(await sheetsOf(path)).toEqual(["2023", "去年", "说明"]);
  expect(noticesOf(await readTable(path))[0].value).toBe("2023");
  for (const sheet of [2023, "2023"]) expect((await readTable(path, { sheet })).values).toEqual([["x", 2]]);
  expect(await sheetsOf(save("a,b\n1,2\n"))).toEqual([]);
});
