/** The script of a live page: the handout's, with its homework. */
import { startLessons } from "../../handout/page/live/main";
import "../../handout/page/fields.css";
import "./panel.css";
import { Panel } from "./panel";

startLessons((article, host) => new Panel(article, host));
