import { describe, expect, test } from "vitest";
import { DataFrame, noticesOf, range, readTable } from "../../../lib/index";
import { hurryClock, useFakeHost } from "../../support/fake-host";
import { toGbk, useTableFiles, workbook } from "./table-files";

const { read, save, warnings } = useTableFiles();
const column = async (name, cells, options?) => {
  const table = await read([`k,${name}`, ...cells.map((cell, i) => `r${i},"${cell}"`)].join("\n"), options);
  return { ...table, values: table.rows.map((row) => row[1]) };
};

describe("a notice", () => {
  const content = "k,价\na,1.5\nb,面议\nc,2";

  test("names the column, the line and the value, in both languages", async () => {
    expect((await read(content)).notices).toEqual([
      {
        kind: "stray-value",
        column: "价",
        line: 3,
        value: "面议",
        affectsVerdict: true,
        text: expect.stringMatching(/^第 3 行：“价”列.*不是数字.*“面议”/),
        summary: expect.stringMatching(/^第 3 行：“价”列[^面]*不是数字[^面]*$/),
        message: expect.stringMatching(/t\.csv, line 3: "价" stays text/),
        question: expect.objectContaining({ option: "missing", about: "价" }),
      },
    ]);
  });

  test("belongs to the frame that was read", async () => {
    const frame = await readTable(save(content));
    expect([noticesOf(frame.head(1)), noticesOf(new DataFrame([{ a: 1 }]))]).toEqual([[], []]);
    expect(() => noticesOf(Promise.resolve(frame))).toThrow(/await/);
  });

  test("is printed in English by a script, the gravest first, unless it asks for quiet", async () => {
    const wide = `${",".repeat(14)}价\n${["1.5", "面议", "2"].map((cell) => "x,".repeat(14) + cell).join("\n")}`;
    const { notices } = await read(wide, { header: 1 });
    expect(notices).toHaveLength(15);
    expect([warnings[0], warnings.at(-1)]).toEqual([
      expect.stringContaining("stays text"),
      expect.stringContaining("3 more notices"),
    ]);
    warnings.length = 0;
    expect((await read(content, { quiet: true })).kinds).toEqual(["stray-value"]);
    expect(warnings).toEqual([]);
  });

  describe("in a notebook", () => {
    const kernel = useFakeHost();
    const rows = [["a", "b"], ...range(20_000).map((i) => [`文字${i}`, i % 7])];
    const files = [
      ["CSV", rows.join("\n")],
      ["a workbook", workbook({ rows })],
    ];

    test("is printed in Chinese", async () => {
      await read(content);
      expect(warnings).toEqual([expect.stringMatching(/时的提示：\n· 第 3 行：“价”列/)]);
    });

    test.each(files)("comes after progress, which an interrupt ends: %s", async (_, file) => {
      hurryClock(300);
      kernel.reports.push = (state) => {
        if (state?.fraction > 0.2) kernel.cell.abort(new Error(`stopped at ${state.label}`));
      };
      await expect(read(file)).rejects.toThrow(/stopped at 读取/);
    });
  });
});

describe("encodings", () => {
  test.each([
    "a,b\n好,1",
    "姓名,分\n张三,1",
    `k,v\n${"女,1\n".repeat(5)}男,2`,
    `k,v\n${"abc,1\n".repeat(20_000)}北京,2`,
  ])("GBK is recognised from few characters, and said (%#)", async (text) => {
    const [gbk, utf8] = [await read(toGbk(text)), await read(text)];
    expect([gbk.names, gbk.rows, gbk.kinds, utf8.kinds]).toEqual([utf8.names, utf8.rows, ["encoding"], []]);
  });

  test.each([
    "x,y\n1,2.5\n3,4.5",
    "BMI,年龄\n21.5,30",
    '[{"姓名":"张三"}]',
    `k,v\n${"abc,1\n".repeat(2000)}北京,2`,
  ])("UTF-16 in either order, with or without a mark, and GBK give what UTF-8 does (%#)", async (text) => {
    const { names, rows } = await read(text);
    const wide = [text, `\ufeff${text}`].map((one) => Buffer.from(one, "utf16le"));
    for (const bytes of [toGbk(text), ...wide, ...wide.map((one) => Buffer.from(one).swap16())]) {
      expect(await read(bytes)).toMatchObject({ names, rows });
    }
  });

  test.each(["José", "21℃", "女", "😀"])(
    "UTF-8 whose only other character is in %s is UTF-8",
    async (word) => {
      expect(await read(`a,b\n${word},x`)).toMatchObject({ rows: [[word, "x"]], kinds: [] });
    },
  );

  test.each(["a,b\nJosé,2", "a,b\nJosé,22", "\x89PNG\0\0\0\0\xff,\xff,"])(
    "bytes in none of them are refused, with the option to use (%#)",
    async (text) => {
      await expect(read(Buffer.from(text, "latin1"))).rejects.toThrow(/line \d: .*not utf-8.*encoding: /);
    },
  );

  test("where the order of unmarked UTF-16 cannot be told, it asks", async () => {
    // 一, 最, 开 and 言 have a byte of zero, as letters do in the other order.
    const bytes = Buffer.from("第一列,最大值\n开始,语言", "utf16le");
    await expect(read(bytes)).rejects.toThrow(/name its encoding/);
    expect((await read(bytes, { encoding: "utf-16le" })).rows).toEqual([["开始", "语言"]]);
  });

  test("another encoding that passes for GBK is shown as it was read", async () => {
    const bytes = Buffer.from("a,b\nMüller,2", "latin1");
    expect((await read(bytes)).notices[0].message).toMatch(/as gb18030, which gives .*M黮ler.*windows-1252/);
    expect(await read(bytes, { encoding: "latin-1" })).toMatchObject({ rows: [["Müller", 2]], kinds: [] });
  });

  test.each([
    ["GBK", toGbk],
    ["cp936", toGbk],
    ["gb2312", toGbk],
    ["utf-8-sig", (text) => `\ufeff${text}`],
    ["utf_16", (text) => Buffer.from(text, "utf16le")],
  ])("the option may say %s", async (encoding, encode) => {
    expect((await read(encode("a,b\n好,1"), { encoding })).rows).toEqual([["好", 1]]);
  });
});

describe("values", () => {
  test.each([
    ["卡号", ["6.22202E+18", "6.2284E+18"], true],
    ["x", ["1.38001E+11", "1.39002E+11"], true],
    ["身份证", ["110101199003070000", "11010119900307002X"], true],
    ["身份证", ["110101199003070000", "110101199003070011"], false],
    ["gdp", ["1.23457E+12", "2.1E+13", "5000000"], false],
    ["time", ["1700000000000000000", "1700000001000000000"], false],
  ])("IDs that Excel rounded: %s %j", async (name, cells, isRounded) => {
    const expected = isRounded ? [{ kind: "rounded-ids", column: name, affectsVerdict: true }] : [];
    expect((await column(name, cells)).notices).toMatchObject(expected);
  });

  test.each([
    [
      ["2022.9", "2022.10", "2023.1"],
      ["2022-09", "2022-10", "2023-01"],
      [{ kind: "year-month", affectsVerdict: false }],
    ],
    [
      ["2022.9", "2022.1", "2022.11"],
      [2022.9, 2022.1, 2022.11],
      [{ kind: "year-month", affectsVerdict: true }],
    ],
    [["2022.09", "2022.10"], [2022.09, 2022.1], []],
    [["1999.9", "2000.5", "2001.1"], [1999.9, 2000.5, 2001.1], []],
    [["9:00:00", "100:30:00", "1 day, 6:00:00"], [9, 100.5, 30], [{ kind: "duration" }]],
    [["09:00:00", "23:30:00"], ["09:00:00", "23:30:00"], []],
    [["1", "无", "2"], [1, null, 2], [{ kind: "missing-values", value: "无" }]],
    [["1.5", "08", "2"], ["1.5", "08", "2"], [{ kind: "stray-value", value: "08" }]],
    [
      ["0", "1", "2", "3+", "3+", "1"],
      ["0", "1", "2", "3+", "3+", "1"],
      [{ kind: "mixed-column", affectsVerdict: false }],
    ],
  ])("%j", async (cells, values, notices) => {
    expect(await column("v", cells)).toMatchObject({ values, notices });
  });

  test("a stray word is found however far down it is", async () => {
    const cells = [...range(40_000), "约90"];
    expect((await column("v", cells)).notices).toMatchObject([
      { kind: "stray-value", line: 40_002, value: "约90" },
    ]);
  });
});

test("quoted lines are kept whole where a long file is cut into pieces", async () => {
  const rows = range(6000).map((i) => [i, `x${'\n"y",'.repeat(i === 3000 ? 40_000 : i % 5)}z`]);
  const content = ["i,t", ...rows.map(([i, text]) => `${i},"${text.replaceAll('"', '""')}"`)].join("\n");
  expect((await read(content)).rows).toEqual(rows);
  await expect(read(`${content}\n1,2,3`)).rejects.toThrow(
    `line ${content.split("\n").length + 1} has 3 fields`,
  );
});
