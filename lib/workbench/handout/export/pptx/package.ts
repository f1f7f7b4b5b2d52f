/**
 * The zip that a .pptx is. It is written here and not by PptxGenJS, whose files name parts that they lack, which
 * PowerPoint offers to repair. A part's type and its relationships are recorded as it is added, so they agree.
 */
import { strToU8, type Zippable, zipSync } from "fflate";
import { type Content as Markup, html as xml, type Html } from "../../../../core/html";
import type { Edition } from "../../../lesson/lesson";
import { DECK_PROPERTIES, deckMark } from "../../../system/student-folders";
import { type Page, SLIDE } from "./layout";
import {
  LAYOUTS,
  NOTES_MASTER,
  NOTES_PAGE,
  notesXml,
  part,
  PLAIN_STYLE,
  SAME_COLORS,
  SCHEMAS,
  SLIDE_MASTER,
  THEME,
} from "./masters";
import { bodyOf, emu, slideXml } from "./shapes";

const OFFICE = "application/vnd.openxmlformats-officedocument";
const NOT_XML = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;
/** With a fixed date, the same slides give the same file. */
const DATE = new Date(2020, 0, 1);

/** The kind of a relationship, and a path from the part's folder or an address. */
type Relation = [kind: string, target: string];

class Package {
  private readonly files: Zippable = {};
  private readonly types: Html[] = [];
  private readonly pictures = new Map<Uint8Array, string>();

  private write(name: string, content: Markup): void {
    const text = String(xml`<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n${content}`);
    this.files[name] = strToU8(text.replace(NOT_XML, ""));
  }

  /** Their ids are rId1, rId2 and so on. */
  relate(name: string, relations: Relation[]): void {
    const items = relations.map(([kind, target], i) => {
      const type = kind.includes("/")
        ? `${SCHEMAS}/${kind}`
        : `${SCHEMAS}/officeDocument/2006/relationships/${kind}`;
      return xml`<Relationship Id="rId${i + 1}" Type="${type}" Target="${target}"${kind === "hyperlink" && xml` TargetMode="External"`}/>`;
    });
    this.write(
      name.replace(/[^/]*$/, "_rels/$&.rels"),
      xml`<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${items}</Relationships>`,
    );
  }

  add(name: string, type: string, content: Html, relations: Relation[] = []): void {
    this.write(name, content);
    this.types.push(
      xml`<Override PartName="/${name}" ContentType="${type.includes("/") ? type : `${OFFICE}.${type}`}+xml"/>`,
    );
    if (relations.length > 0) this.relate(name, relations);
  }

  /** Gives its path from a slide. */
  addPicture(png: Uint8Array): string {
    const name = this.pictures.get(png) ?? `media/image${this.pictures.size + 1}.png`;
    this.pictures.set(png, name);
    this.files[`ppt/${name}`] = [png, { level: 0 }];
    return `../${name}`;
  }

  zip(): Buffer {
    const defaults = Object.entries({
      rels: "application/vnd.openxmlformats-package.relationships+xml",
      xml: "application/xml",
      png: "image/png",
    }).map(([extension, type]) => xml`<Default Extension="${extension}" ContentType="${type}"/>`);
    const TYPES = "[Content_Types].xml";
    this.write(
      TYPES,
      xml`<Types xmlns="${SCHEMAS}/package/2006/content-types">${defaults}${this.types}</Types>`,
    );
    return Buffer.from(zipSync({ [TYPES]: this.files[TYPES], ...this.files }, { mtime: DATE }));
  }
}

const LAYOUT_NAMES = Object.keys(LAYOUTS) as (keyof typeof LAYOUTS)[];
const layoutFile = (name: keyof typeof LAYOUTS) =>
  `slideLayouts/slideLayout${LAYOUT_NAMES.indexOf(name) + 1}.xml`;
const [MASTER, NOTES] = ["slideMasters/slideMaster1.xml", "notesMasters/notesMaster1.xml"];

function addSlide(zip: Package, page: Page, n: number): Relation {
  const [slide, notes] = [`slides/slide${n}.xml`, `notesSlides/notesSlide${n}.xml`];
  const relations: Relation[] = [
    ["slideLayout", `../${layoutFile(page.isCover ? "cover" : bodyOf(page) ? "body" : "titleOnly")}`],
  ];
  if (page.notes.length > 0) {
    relations.push(["notesSlide", `../${notes}`]);
    zip.add(`ppt/${notes}`, "presentationml.notesSlide", notesXml(page.notes), [
      ["notesMaster", `../${NOTES}`],
      ["slide", `../${slide}`],
    ]);
  }
  const shapes = slideXml(
    page,
    n,
    (target) =>
      `rId${relations.push(typeof target === "string" ? ["hyperlink", target] : ["image", zip.addPicture(target)])}`,
  );
  zip.add(
    `ppt/${slide}`,
    "presentationml.slide",
    part("sld", xml`<p:cSld>${shapes}</p:cSld>${SAME_COLORS}`),
    relations,
  );
  return ["slide", slide];
}

export function packSlides(pages: Page[], title: string, edition: Edition): Buffer {
  const zip = new Package();
  const hasNotes = pages.some(({ notes }) => notes.length > 0);
  const slides = pages.map((page, i) => addSlide(zip, page, i + 1));
  const layouts = LAYOUT_NAMES.map((name): Relation => ["slideLayout", `../${layoutFile(name)}`]);
  for (const name of LAYOUT_NAMES)
    zip.add(`ppt/${layoutFile(name)}`, "presentationml.slideLayout", LAYOUTS[name], [
      ["slideMaster", `../${MASTER}`],
    ]);
  zip.add(`ppt/${MASTER}`, "presentationml.slideMaster", SLIDE_MASTER, [
    ...layouts,
    ["theme", "../theme/theme1.xml"],
  ]);
  zip.add("ppt/theme/theme1.xml", "theme", THEME);
  zip.add("ppt/presProps.xml", "presentationml.presProps", part("presentationPr", ""));
  const relations: Relation[] = [
    ["slideMaster", MASTER],
    ...slides,
    ["theme", "theme/theme1.xml"],
    ["presProps", "presProps.xml"],
  ];
  if (hasNotes) {
    // Each master must have a theme of its own.
    zip.add("ppt/theme/theme2.xml", "theme", THEME);
    zip.add(`ppt/${NOTES}`, "presentationml.notesMaster", NOTES_MASTER, [["theme", "../theme/theme2.xml"]]);
    relations.push(["notesMaster", NOTES]);
  }
  const presentation = part("presentation", [
    xml`<p:sldMasterIdLst><p:sldMasterId id="${2 ** 31}" r:id="rId1"/></p:sldMasterIdLst>`,
    hasNotes &&
      xml`<p:notesMasterIdLst><p:notesMasterId r:id="rId${relations.length}"/></p:notesMasterIdLst>`,
    xml`<p:sldIdLst>${slides.map((_, i) => xml`<p:sldId id="${256 + i}" r:id="rId${i + 2}"/>`)}</p:sldIdLst>`,
    xml`<p:sldSz cx="${emu(SLIDE.width)}" cy="${emu(SLIDE.height)}"/><p:notesSz cx="${emu(NOTES_PAGE.width)}" cy="${emu(NOTES_PAGE.height)}"/>`,
    xml`<p:defaultTextStyle>${PLAIN_STYLE}</p:defaultTextStyle>`,
  ]);
  zip.add("ppt/presentation.xml", "presentationml.presentation.main", presentation, relations);
  const properties = xml`<cp:coreProperties xmlns:cp="${SCHEMAS}/package/2006/metadata/core-properties" xmlns:dc="http://purl.org/dc/elements/1.1/">
<dc:title>${title}${edition === "teacher" && "（教师版）"}</dc:title><cp:keywords>${deckMark(edition)}</cp:keywords></cp:coreProperties>`;
  zip.add(DECK_PROPERTIES, "application/vnd.openxmlformats-package.core-properties", properties);
  zip.relate("", [
    ["officeDocument", "ppt/presentation.xml"],
    ["package/2006/relationships/metadata/core-properties", DECK_PROPERTIES],
  ]);
  return zip.zip();
}
