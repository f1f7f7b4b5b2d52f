import { platform } from "../../core/platform/index";
import type { FileFault } from "../../core/platform/types";
import { SAVE_LESS, type Source } from "./source";

const MAX_MEGABYTES = 200;

/** Refuses a file, or an unpacked workbook, of more than the largest size. */
export function checkSize(source: Source, bytes: number, unpacked = false): void {
  if (bytes <= MAX_MEGABYTES * 2 ** 20) return;
  const size = `${Math.ceil(bytes / 2 ** 20)} MB`;
  throw source.error({
    text: `${unpacked ? "工作簿解压后" : "文件"}有 ${size}，超过了 ${MAX_MEGABYTES} MB 的上限。${SAVE_LESS.text}`,
    message: `${unpacked ? "unpacked, the workbook" : "the file"} is ${size}, and the limit is ${MAX_MEGABYTES} MB. ${SAVE_LESS.message}`,
  });
}

const UNPACK = "这是压缩包。请先解压，再选里面的表格。";
const FROM_PYTHON = [
  "这是 Python 保存的模型或数组，不是表格。请在 Python 里把数据或预测结果用 to_csv 存成 CSV。",
  "this is a pickle or a NumPy array. Save the data or the predictions with to_csv.",
] as const;

/** Files that are often mistaken for a table we can read, by their first bytes. */
const OTHER_FORMATS: [signature: string, text: string, message: string][] = [
  [
    "d0cf11e0",
    "这是旧版的 .xls 工作簿，或者设了密码。请用 Excel 或 WPS 打开，另存为不带密码的 .xlsx 或 CSV。",
    "this is an old .xls workbook, or one with a password. Open it in Excel or WPS and save it as .xlsx " +
      "without a password, or as CSV.",
  ],
  ["1f8b", UNPACK, "this file is compressed with gzip. Unpack it first."],
  ["52617221", UNPACK, "this is a RAR archive. Unpack it first."],
  ["377abcaf", UNPACK, "this is a 7z archive. Unpack it first."],
  ["255044462d", "这是 PDF。请把表格存成 CSV 或 .xlsx。", "this is a PDF. Save the table as CSV or .xlsx."],
  ["5041523115", "这是 Parquet 文件。请把表格存成 CSV。", "this is a Parquet file. Save the table as CSV."],
  ...["8002", "8003", "8004", "8005", "934e554d5059"].map((start): [string, string, string] => [
    start,
    ...FROM_PYTHON,
  ]),
];

/** The first bytes of a file, in hexadecimal. */
export function signatureOf(bytes: Uint8Array, length: number): string {
  return Array.from(bytes.subarray(0, length), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The bytes of the file, once it is known to exist, to be small enough and to be of a kind we read. */
export async function openFile(source: Source): Promise<Uint8Array> {
  if (/^https?:\/\//i.test(source.path)) {
    throw source.error({
      text: "只能读这台电脑上的文件。请先把它下载下来。",
      message: "only files on this computer are read. Download it, and give its path.",
    });
  }
  const explain = ({ text, message }: FileFault): never => {
    throw source.error({ text, message });
  };
  const file = await platform.openFile(source.path).catch(explain);
  checkSize(source, file.size);
  const bytes = await file.read().catch(explain);
  if (bytes.length === 0) throw source.empty("the file is empty");
  const start = signatureOf(bytes, 8);
  const other = OTHER_FORMATS.find(([signature]) => start.startsWith(signature));
  if (other) throw source.error({ text: other[1], message: other[2] });
  return bytes;
}
