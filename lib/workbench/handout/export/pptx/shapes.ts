/** One slide in PresentationML. */
import { type Content as Markup, html as xml, type Html } from "../../../../core/html";
import { type Chart, lookOf, type Paragraph, type Picture, type Run, type Table, type Text } from "./blocks";
import { type Box, BOXES, type Page } from "./layout";
import { CELL_PADDING, INDENT, settingOf, tableGrid } from "./measure";

export const FONTS = { text: "微软雅黑", code: "Consolas" };

/** Adds a picture or an address to the slide's relationships, and gives its id there. */
export type Relate = (target: Uint8Array | string) => string;

export const emu = (pixels: number): number => Math.round(pixels * 9525);
/** In hundredths of a point. */
export const points = (pixels: number): number => Math.round(pixels * 0.75) * 100;
const fill = (color: string) => xml`<a:solidFill><a:srgbClr val="${color}"/></a:solidFill>`;
const RECTANGLE = xml`<a:prstGeom prst="rect"><a:avLst/></a:prstGeom>`;

const corners = ({ x, y, width, height }: Box) =>
  xml`<a:off x="${emu(x)}" y="${emu(y)}"/><a:ext cx="${emu(width)}" cy="${emu(height)}"/>`;
export const outline = (box: Box): Html => xml`<a:xfrm>${corners(box)}</a:xfrm>${RECTANGLE}`;

export const tree = (shapes: Markup): Html =>
  xml`<p:spTree><p:nvGrpSpPr><p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr><p:grpSpPr/>${shapes}</p:spTree>`;

/** `holder` is the attributes of a placeholder. With none, it is a text box. */
export function shape(
  id: number,
  name: string,
  holder: Html | undefined,
  properties: Markup,
  body?: Markup,
): Html {
  const kind = holder
    ? xml`<p:cNvSpPr><a:spLocks noGrp="1"/></p:cNvSpPr><p:nvPr><p:ph ${holder}/></p:nvPr>`
    : xml`<p:cNvSpPr txBox="1"/><p:nvPr/>`;
  const text = body && xml`<p:txBody>${body}</p:txBody>`;
  return xml`<p:sp><p:nvSpPr><p:cNvPr id="${id}" name="${name}"/>${kind}</p:nvSpPr><p:spPr>${properties}</p:spPr>${text}</p:sp>`;
}

export const HOLDERS = {
  title: xml`type="title"`,
  body: xml`idx="1"`,
  coverTitle: xml`type="ctrTitle"`,
  coverBody: xml`type="subTitle" idx="1"`,
  number: xml`type="sldNum" sz="quarter" idx="12"`,
};

export const slideNumber = (text: string | number): Html =>
  xml`<a:p><a:fld id="{5B1C0A7E-2D4F-4C1B-9E3A-6F7D8C9B0A11}" type="slidenum"><a:rPr lang="zh-CN"/><a:t>${text}</a:t></a:fld></a:p>`;

function runXml(run: Run, size: number, relate: Relate): Markup {
  const attributes = [
    run.bold && xml` b="1"`,
    run.italic && xml` i="1"`,
    run.strike && xml` strike="sngStrike"`,
    run.script && xml` baseline="${run.script === "sub" ? -25000 : 30000}"`,
  ];
  const fonts = xml`<a:latin typeface="${run.isCode ? FONTS.code : FONTS.text}"/><a:ea typeface="${FONTS.text}"/>`;
  const link = run.link && xml`<a:hlinkClick r:id="${relate(run.link)}"/>`;
  const look = xml`<a:rPr lang="zh-CN" altLang="en-US" sz="${points(size)}"${attributes}${run.isCode && xml` noProof="1"`}>${run.color && fill(run.color)}${fonts}${link}</a:rPr>`;
  return run.text
    .split("\n")
    .map((text, i) => [
      i > 0 && xml`<a:br>${look}</a:br>`,
      text && xml`<a:r>${look}<a:t>${text}</a:t></a:r>`,
    ]);
}

const paragraphXml = (properties: Markup, runs: Run[], size: number, relate: Relate) =>
  xml`<a:p>${properties}${runs.map((run) => runXml(run, size, relate))}<a:endParaRPr lang="zh-CN" sz="${points(size)}"/></a:p>`;

/** PowerPoint counts on through neighbours that name the same first number. */
function bulletXml(paragraphs: Paragraph[], index: number): Html {
  const { bullet, depth = 0 } = paragraphs[index];
  if (bullet === undefined) return xml`<a:buNone/>`;
  if (bullet === "dot") return xml`<a:buFont typeface="Arial"/><a:buChar char="•"/>`;
  let start = bullet;
  for (const above of paragraphs.slice(0, index).reverse()) {
    if ((above.depth ?? 0) > depth) continue;
    if (above.depth !== depth || above.bullet !== start - 1) break;
    start--;
  }
  return xml`<a:buFont typeface="+mn-lt"/><a:buAutoNum type="arabicPeriod" startAt="${Math.min(start, 32767)}"/>`;
}

function textXml(
  id: number,
  text: Text,
  box: Box,
  base: number,
  holder: Html | undefined,
  relate: Relate,
): Html {
  const { size, padding, spacing, gap } = settingOf(text, base);
  const paragraphs = text.paragraphs.map(({ runs, depth = 0, bullet }, i) => {
    const indents = xml`marL="${emu(depth * INDENT * size)}" lvl="${Math.max(0, depth - 1)}" indent="${bullet === undefined ? 0 : -emu(INDENT * size)}"`;
    const spaces = xml`<a:lnSpc><a:spcPct val="${Math.round(spacing * 1e5)}"/></a:lnSpc><a:spcBef><a:spcPts val="${i > 0 ? points(gap) : 0}"/></a:spcBef>`;
    return paragraphXml(
      xml`<a:pPr ${indents}>${spaces}${bulletXml(text.paragraphs, i)}</a:pPr>`,
      runs,
      size,
      relate,
    );
  });
  const color = lookOf(text.look).fill;
  const [x, y] = [emu(padding.x), emu(padding.y)];
  const frame = xml`<a:bodyPr wrap="square" lIns="${x}" tIns="${y}" rIns="${x}" bIns="${y}" anchor="${color ? "ctr" : "t"}"><a:noAutofit/></a:bodyPr>`;
  return shape(
    id,
    text.look === "code" ? "代码" : "文字",
    holder,
    [outline(box), color && fill(color)],
    [frame, paragraphs],
  );
}

function tableXml(id: number, table: Table, box: Box, size: number, relate: Relate): Html {
  const { columns, heights } = tableGrid(table, size, BOXES.body.width);
  const hasHead = table.rows[0].every(({ isHead }) => isHead);
  const edge = (side: string, width: number) =>
    xml`<a:ln${side} w="${emu(width)}">${width > 0 ? fill("8A9099") : xml`<a:noFill/>`}</a:ln${side}>`;
  const ruleAbove = (i: number) => (i === 0 || i === table.rows.length ? 2 : i === 1 && hasHead ? 1 : 0);
  const rows = table.rows.map((row, i) => {
    const cells = row.map(({ runs, align = "l", isMarked }) => {
      const text = paragraphXml(xml`<a:pPr algn="${align}"/>`, runs, size, relate);
      const color = isMarked ? "FBEFC6" : i > 0 && i % 2 === 0 && "F3F4F6";
      const edges = [edge("L", 0), edge("R", 0), edge("T", ruleAbove(i)), edge("B", ruleAbove(i + 1))];
      const [x, y] = [emu(CELL_PADDING.x), emu(CELL_PADDING.y)];
      const look = xml`<a:tcPr marL="${x}" marR="${x}" marT="${y}" marB="${y}" anchor="ctr">${edges}${color ? fill(color) : xml`<a:noFill/>`}</a:tcPr>`;
      return xml`<a:tc><a:txBody><a:bodyPr/><a:lstStyle/>${text}</a:txBody>${look}</a:tc>`;
    });
    return xml`<a:tr h="${emu(heights[i])}">${cells}</a:tr>`;
  });
  const grid = columns.map((width) => xml`<a:gridCol w="${emu(width)}"/>`);
  return xml`<p:graphicFrame><p:nvGraphicFramePr><p:cNvPr id="${id}" name="表格"/><p:cNvGraphicFramePr><a:graphicFrameLocks noGrp="1"/></p:cNvGraphicFramePr><p:nvPr/></p:nvGraphicFramePr>
<p:xfrm>${corners(box)}</p:xfrm><a:graphic><a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/table">
<a:tbl><a:tblPr firstRow="${Number(hasHead)}"/><a:tblGrid>${grid}</a:tblGrid>${rows}</a:tbl></a:graphicData></a:graphic></p:graphicFrame>`;
}

function pictureXml(id: number, { kind, alt, photo }: Picture | Chart, box: Box, relate: Relate): Html {
  const name = { chart: "图表", image: "图片", formula: "公式", paragraph: "公式" }[kind];
  return xml`<p:pic><p:nvPicPr><p:cNvPr id="${id}" name="${name}" descr="${alt}"/><p:cNvPicPr><a:picLocks noChangeAspect="1"/></p:cNvPicPr><p:nvPr/></p:nvPicPr>
<p:blipFill><a:blip r:embed="${relate(photo!.png)}"/><a:stretch><a:fillRect/></a:stretch></p:blipFill><p:spPr>${outline(box)}</p:spPr></p:pic>`;
}

/** The text that goes into the layout's body, where an outline and another template find it. */
export const bodyOf = ({ placed }: Page): Page["placed"][number] | undefined =>
  placed.find(({ block }) => block.kind === "text" && block.look === "plain");

export function slideXml(page: Page, number: number, relate: Relate): Html {
  const { title, titleSize, isCover, size, placed } = page;
  const [titleHolder, bodyHolder] = isCover
    ? [HOLDERS.coverTitle, HOLDERS.coverBody]
    : [HOLDERS.title, HOLDERS.body];
  const shapes = placed.map((one, i) => {
    const [id, { block, box }] = [i + 4, one];
    if (block.kind === "text")
      return textXml(id, block, box, size, one === bodyOf(page) ? bodyHolder : undefined, relate);
    return block.kind === "table"
      ? tableXml(id, block, box, size, relate)
      : pictureXml(id, block, box, relate);
  });
  return tree([
    shape(2, "标题", titleHolder, "", [xml`<a:bodyPr/>`, paragraphXml("", title, titleSize, relate)]),
    shapes,
    !isCover && shape(3, "页码", HOLDERS.number, "", [xml`<a:bodyPr/>`, slideNumber(number)]),
  ]);
}
