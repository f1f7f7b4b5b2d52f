/** The parts that every presentation has: its theme, its masters and its layouts. */
import { type Content as Markup, html as xml, type Html } from "../../../../core/html";
import { type Box, BOXES } from "./layout";
import { emu, FONTS, HOLDERS, outline, points, shape, slideNumber, tree } from "./shapes";

export const SCHEMAS = "http://schemas.openxmlformats.org";
const DRAWING = xml`xmlns:a="${SCHEMAS}/drawingml/2006/main"`;

/** The outermost element of a part. */
export const part = (name: string, content: Markup, attributes?: Html): Html =>
  xml`<p:${name} ${DRAWING} xmlns:r="${SCHEMAS}/officeDocument/2006/relationships" xmlns:p="${SCHEMAS}/presentationml/2006/main" ${attributes}>${content}</p:${name}>`;

const COLORS = {
  dk1: "26292E",
  lt1: "FFFFFF",
  dk2: "003F66",
  lt2: "F3F4F6",
  accent1: "0072B2",
  accent2: "E69F00",
  accent3: "009E73",
  accent4: "D55E00",
  accent5: "7A5CC6",
  accent6: "5C6470",
  hlink: "0072B2",
  folHlink: "7A5CC6",
};

const themed = (color: string) => xml`<a:solidFill><a:schemeClr val="${color}"/></a:solidFill>`;
/** A theme has three of each style. */
const thrice = (style: Html) => [style, style, style];
const THEME_FONTS = xml`<a:latin typeface="${FONTS.text}"/><a:ea typeface="${FONTS.text}"/><a:cs typeface=""/><a:font script="Hans" typeface="${FONTS.text}"/>`;

export const THEME = xml`<a:theme ${DRAWING} name="evalbook"><a:themeElements>
<a:clrScheme name="evalbook">${Object.entries(COLORS).map(([name, color]) => xml`<a:${name}><a:srgbClr val="${color}"/></a:${name}>`)}</a:clrScheme>
<a:fontScheme name="evalbook"><a:majorFont>${THEME_FONTS}</a:majorFont><a:minorFont>${THEME_FONTS}</a:minorFont></a:fontScheme>
<a:fmtScheme name="evalbook"><a:fillStyleLst>${thrice(themed("phClr"))}</a:fillStyleLst>
<a:lnStyleLst>${thrice(xml`<a:ln w="12700">${themed("phClr")}</a:ln>`)}</a:lnStyleLst>
<a:effectStyleLst>${thrice(xml`<a:effectStyle><a:effectLst/></a:effectStyle>`)}</a:effectStyleLst>
<a:bgFillStyleLst>${thrice(themed("phClr"))}</a:bgFillStyleLst></a:fmtScheme>
</a:themeElements></a:theme>`;

const COLOR_MAP = xml`<p:clrMap bg1="lt1" tx1="dk1" bg2="lt2" tx2="dk2" ${[1, 2, 3, 4, 5, 6].map((n) => xml`accent${n}="accent${n}" `)}hlink="hlink" folHlink="folHlink"/>`;
const BACKGROUND = xml`<p:bg><p:bgRef idx="1001"><a:schemeClr val="bg1"/></p:bgRef></p:bg>`;
export const SAME_COLORS = xml`<p:clrMapOvr><a:masterClrMapping/></p:clrMapOvr>`;

interface Style {
  size: number;
  isTitle?: boolean;
  align?: string;
  hasBullet?: boolean;
}

function level(n: number, { size, isTitle, align = "l", hasBullet }: Style): Html {
  const font = isTitle ? "+mj" : "+mn";
  const bullet = hasBullet ? xml`<a:buFont typeface="Arial"/><a:buChar char="•"/>` : xml`<a:buNone/>`;
  const indents = xml`marL="${hasBullet ? emu(40 * n) : 0}" indent="${hasBullet ? -emu(40) : 0}"`;
  const fonts = xml`<a:latin typeface="${font}-lt"/><a:ea typeface="${font}-ea"/><a:cs typeface="${font}-cs"/>`;
  const type = xml`<a:defRPr sz="${points(size)}" b="${isTitle ? 1 : 0}">${themed(isTitle ? "tx2" : "tx1")}${fonts}</a:defRPr>`;
  return xml`<a:lvl${n}pPr ${indents} algn="${align}" eaLnBrk="1" latinLnBrk="0" hangingPunct="1">${bullet}${type}</a:lvl${n}pPr>`;
}

export const PLAIN_STYLE = level(1, { size: 24 });
const plainParagraph = (text: string): Html =>
  xml`<a:p>${text && xml`<a:r><a:rPr lang="zh-CN"/><a:t>${text}</a:t></a:r>`}</a:p>`;

function holder(
  id: number,
  name: string,
  kind: Html,
  box: Box,
  anchor: string,
  style?: Style,
  text = plainParagraph(name),
): Html {
  const frame = xml`<a:bodyPr lIns="0" tIns="0" rIns="0" bIns="0" anchor="${anchor}"><a:normAutofit/></a:bodyPr>`;
  return shape(id, name, kind, outline(box), [
    frame,
    xml`<a:lstStyle>${style && level(1, style)}</a:lstStyle>`,
    text,
  ]);
}

const title = holder(2, "标题", HOLDERS.title, BOXES.title, "ctr");
const number = (kind: Html) =>
  holder(4, "页码", kind, BOXES.number, "ctr", { size: 18, align: "r" }, slideNumber("‹#›"));
const rule = (y: number, width: number) =>
  xml`<p:sp><p:nvSpPr><p:cNvPr id="5" name="线"/><p:cNvSpPr/><p:nvPr userDrawn="1"/></p:nvSpPr><p:spPr>${outline({ x: BOXES.title.x, y, width, height: 3 })}${themed("accent1")}</p:spPr></p:sp>`;

const layout = (type: string, name: string, shapes: Markup) =>
  part(
    "sldLayout",
    [xml`<p:cSld name="${name}">${tree(shapes)}</p:cSld>`, SAME_COLORS],
    xml`type="${type}" preserve="1"`,
  );

export const LAYOUTS = {
  cover: layout("title", "标题幻灯片", [
    holder(2, "标题", HOLDERS.coverTitle, BOXES.coverTitle, "b", { size: 64, isTitle: true }),
    holder(3, "副标题", HOLDERS.coverBody, BOXES.coverBody, "t", { size: 32 }),
    rule(328, 160),
  ]),
  body: layout("obj", "标题和内容", [
    title,
    holder(3, "内容", HOLDERS.body, BOXES.body, "t"),
    number(HOLDERS.number),
    rule(124, BOXES.title.width),
  ]),
  titleOnly: layout("titleOnly", "仅标题", [title, number(HOLDERS.number), rule(124, BOXES.title.width)]),
};

/** Its relationships are the layouts, in their order, and then the theme. The ids follow its own, 2³¹. */
export const SLIDE_MASTER = part("sldMaster", [
  xml`<p:cSld>${BACKGROUND}${tree([title, holder(3, "内容", xml`type="body" idx="1"`, BOXES.body, "t"), number(xml`type="sldNum" sz="quarter" idx="4"`)])}</p:cSld>`,
  COLOR_MAP,
  xml`<p:sldLayoutIdLst>${Object.keys(LAYOUTS).map((_, i) => xml`<p:sldLayoutId id="${2 ** 31 + i + 1}" r:id="rId${i + 1}"/>`)}</p:sldLayoutIdLst>`,
  xml`<p:txStyles><p:titleStyle>${level(1, { size: 44, isTitle: true })}</p:titleStyle>
<p:bodyStyle>${[1, 2, 3, 4, 5].map((n) => level(n, { size: 32, hasBullet: true }))}</p:bodyStyle>
<p:otherStyle>${PLAIN_STYLE}</p:otherStyle></p:txStyles>`,
]);

export const NOTES_PAGE = { width: 720, height: 960 };

export const NOTES_MASTER = part("notesMaster", [
  xml`<p:cSld>${BACKGROUND}${tree([
    shape(2, "幻灯片", xml`type="sldImg" idx="2"`, outline({ x: 72, y: 60, width: 576, height: 324 })),
    holder(3, "备注", xml`type="body" sz="quarter" idx="3"`, { x: 72, y: 410, width: 576, height: 490 }, "t"),
  ])}</p:cSld>`,
  COLOR_MAP,
  xml`<p:notesStyle>${level(1, { size: 16 })}</p:notesStyle>`,
]);

export const notesXml = (lines: string[]): Html =>
  part("notes", [
    xml`<p:cSld>${tree([
      shape(2, "幻灯片", xml`type="sldImg"`, ""),
      shape(3, "备注", xml`type="body" idx="1"`, "", [
        xml`<a:bodyPr/>`,
        lines.flatMap((line) => line.split("\n")).map(plainParagraph),
      ]),
    ])}</p:cSld>`,
    SAME_COLORS,
  ]);
