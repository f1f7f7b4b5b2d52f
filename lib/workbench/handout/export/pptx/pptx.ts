/** A lesson's slides as a PowerPoint file. */
import { bylineOf } from "../../../lesson/course-mark";
import type { Edition, Lesson, Warn } from "../../../lesson/lesson";
import { messageOf } from "../../../system/report.mjs";
import { handoutName } from "../../names";
import { cellContexts } from "../lesson-html";
import { type Block, type Photo, textBlock, type Timed } from "./blocks";
import type { Camera } from "./camera";
import { readSlides } from "./content";
import { byClicks, layOut, type Page } from "./layout";
import { packSlides } from "./package";

/** Gives a block its photo. One that cannot be drawn becomes its text. */
async function develop(
  block: Extract<Timed, { alt: string }>,
  taking: Promise<Photo>,
  warn: Warn,
): Promise<Timed> {
  try {
    return { ...block, photo: await taking };
  } catch (error) {
    if (/has been closed|crashed/.test(messageOf(error))) throw error;
    warn(`a picture cannot be drawn (${messageOf(error).split("\n")[0]}), so the slide has only its text.`);
    const words: Block = textBlock("caption", { text: [...block.alt].slice(0, 280).join("") });
    return { ...words, step: block.step };
  }
}

export async function lessonDeck(
  lesson: Lesson,
  edition: Edition,
  camera: Camera,
  report: Warn,
): Promise<Buffer> {
  const pages: Page[] = [];
  for (const content of readSlides(lesson, edition, await cellContexts(lesson, edition, report))) {
    const warn = (problem: string) => report(`${content.where}: ${problem}`);
    // A formula's size decides the layout, and the layout a chart's size.
    for (const [i, block] of content.blocks.entries()) {
      if ("markup" in block) content.blocks[i] = await develop(block, camera.picture(block), warn);
    }
    for (const page of layOut(content, warn)) {
      for (const one of page.placed) {
        if (one.block.kind === "chart")
          one.block = await develop(one.block, camera.chart(one.block, one.box), warn);
      }
      pages.push(...byClicks(page));
    }
  }
  if (pages.length === 0)
    throw new Error(`${lesson.file} has nothing to put on a slide. Nothing was exported.`);
  const title = [lesson.title || handoutName(lesson.file), lesson.course && bylineOf(lesson.course)];
  return packSlides(pages, title.filter(Boolean).join(" · "), edition);
}
