/** The 放映 button, and the address `#slides=N`. */
import "./show.css";
import "./slide.css";
import "./speaker.css";
import { addButton, all } from "../../page/dom";
import { lastAbove } from "./place";
import { Show } from "./show";

/** One for each lesson of the page that has slides. */
export function addShows(): Show[] {
  const shows = all("article > template.deck").map((deck) => new Show(deck.parentElement!));
  if (shows.length === 0) return shows;
  function start(): void {
    const inView = lastAbove(shows.map(({ article }) => article));
    const show = shows.find(({ article }) => article === inView) ?? shows[0];
    show.start();
    show.setFullScreen(true);
  }
  addButton(document.querySelector(".bar")!, "放映", start, "present").title = "从正在看的这一节开始放映";

  function followAddress(): void {
    const [, lesson, number = 1] = /^#(.*)slides(?:=(\d+))?$/.exec(location.hash) ?? [];
    const show = shows.find(({ article }) => article.id === lesson);
    if (!document.querySelector(".show")) show?.start(Number(number) - 1);
  }
  addEventListener("DOMContentLoaded", followAddress);
  addEventListener("hashchange", followAddress);
  return shows;
}
