/** A table that is drawn at once from a preview, and can be played as soon as Python runs. */
import { keepingMoves } from "../unanswered";
import { downloader } from "./download";
import { lessonControls } from "./lessons";
import { isEmbedded, make, showTable, textOf, unpack } from "./page";
import styles from "./play.css";
import { hasBegunMatch, type Previews, previewOf } from "./preview";
import { PythonTable } from "./python";
import { statusControls } from "./status";
import type { PageStorage } from "./storage";
import { pageWorker, parentsWorker } from "./workers";

/** As `hosts/pages/playable.py` writes it. */
interface Data {
  /** The same for every export of the same game, rules or lesson. */
  id: string;
  table: string;
  /** A packed list of `Previews`, and the name of the one to open on. */
  previews: string;
  first: string;
  runtime: string;
}

/** Fills the page. Returns the table's line to Python, and the row of controls under it. */
export async function showPlayable(storage: PageStorage) {
  const data: Data = JSON.parse(textOf("data"));
  // A frame's name tells it from the same table elsewhere in a book.
  const id = isEmbedded() ? `${data.id}@${window.name}` : data.id;
  const lessons = lessonControls(await unpack<Previews[]>(data.previews), data.first, id, storage);
  const preview = previewOf(lessons.opening, storage.read(), id);

  // A link resolves an address as `URL` does, but never throws.
  const runtime = make("a", { href: data.runtime }).href;
  const connect = isEmbedded() ? parentsWorker : pageWorker;
  const python = new PythonTable(connect, { runtime, id, table: data.table }, preview, storage);
  python.send({ type: "open", lesson: lessons.opening.name, preview });
  if (isEmbedded()) {
    // Not on a touch, which may only scroll the chapter.
    addEventListener("click", python.start, { capture: true });
    addEventListener("keydown", ({ key }) => key !== "Tab" && python.start(), { capture: true });
  } else python.start();

  const hasMatch = !preview.setup && hasBegunMatch(storage.read(), id);
  const tray = make(
    "div",
    { className: "tray" },
    lessons.menu,
    ...statusControls(python, storage, hasMatch),
    ...(storage.isPlatform ? [] : preview.lesson ? lessons.connect(python) : downloader(python)),
  );
  await showTable(storage.isPlatform ? python : keepingMoves(python), styles, tray);
  return { python, tray };
}
