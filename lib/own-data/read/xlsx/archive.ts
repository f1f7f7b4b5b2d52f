import type { UnzipFileInfo } from "fflate";
import { packages } from "../../../core/platform/packages";
import { withProgress } from "../../../core/progress";
import { checkSize } from "../open-file";
import type { Source } from "../source";

const PIECE_BYTES = 2 ** 16;
/** XML is UTF-8 or UTF-16, and how it spells its first tag tells which. */
const DECLARATION_BYTES = 12;

export type Attributes = Record<string, string | undefined>;

/** What to do with the parts of an XML file. Tags come without their namespace prefix. */
export interface XmlVisitor {
  open(tag: string, attributes: Attributes): void;
  text?(text: string): void;
  close?(tag: string): void;
  /** True if the rest of the file is not needed. */
  isDone?(): boolean;
}

const unprefixed = (name: string): string => name.slice(name.indexOf(":") + 1);

/** The part that `target` names, seen from the part `from`. Both are URLs: "./worksheets/sheet1.xml". */
export const partAt = (target: string, from = ""): string =>
  new URL(target, `file:///${from}`).pathname.slice(1).toLowerCase();

/** A workbook as what it is: a zip archive of XML files. Only those that are asked for are unpacked. */
export class Archive {
  private readonly entries: UnzipFileInfo[] = [];

  constructor(
    private readonly source: Source,
    private readonly bytes: Uint8Array,
  ) {
    this.unzip((entry) => this.entries.push(entry) < 0);
    const unpacked = this.entries.reduce((total, entry) => total + entry.originalSize, 0);
    checkSize(source, unpacked, true);
    if (this.entries.some(({ size, originalSize }) => size > 2 * originalSize + 1000)) {
      throw this.damaged("it misstates its size");
    }
  }

  damaged(cause: string): Error {
    return this.source.error({
      text: "工作簿已损坏，或者没有下载完整。请用 Excel 或 WPS 打开，重新另存为 .xlsx 或 CSV。",
      message: `the workbook is damaged or incomplete (${cause}). Open it in Excel or WPS and save it again as .xlsx or CSV.`,
    });
  }

  find(pattern: RegExp): string | undefined {
    return this.entries.find(({ name }) => pattern.test(name))?.name;
  }

  private unzip(filter: (entry: UnzipFileInfo) => boolean): Uint8Array[] {
    try {
      return Object.values(packages.fflate().unzipSync(this.bytes, { filter }));
    } catch (error) {
      throw this.damaged((error as Error).message);
    }
  }

  /** Goes through one of the files a piece at a time, with progress. False if there is no such file. */
  async visit(path: string, visitor: XmlVisitor): Promise<boolean> {
    const [xml] = this.unzip(({ name }) => partAt(name) === partAt(path));
    if (!xml) return false;
    const parser = new (packages.saxes().SaxesParser)({ xmlns: false, position: false });
    parser.on("opentag", ({ name, attributes }) => visitor.open(unprefixed(name), attributes));
    parser.on("text", (text) => visitor.text?.(text));
    parser.on("cdata", (text) => visitor.text?.(text));
    parser.on("closetag", ({ name }) => visitor.close?.(unprefixed(name)));
    parser.on("error", ({ message }) => {
      // Some programs write control characters into a cell, which harms nothing.
      if (!message.includes("disallowed character.")) throw this.damaged(`${path}: ${message}`);
    });
    const decoder = new TextDecoder(
      packages.detectCharset(xml.subarray(0, DECLARATION_BYTES))[0]?.charsetName,
    );
    await withProgress("读取工作簿", xml.length, async (step) => {
      for (let at = 0; at < xml.length; at += PIECE_BYTES) {
        parser.write(decoder.decode(xml.subarray(at, at + PIECE_BYTES), { stream: true }));
        if (visitor.isDone?.()) return;
        await step(PIECE_BYTES);
        await this.source.pause();
      }
      parser.close();
    });
    return true;
  }

  /** The attributes of each `tag` in a small file. */
  async list(path: string, tag: string): Promise<Attributes[]> {
    const found: Attributes[] = [];
    await this.visit(path, { open: (name, attributes) => name === tag && found.push(attributes) });
    return found;
  }
}
