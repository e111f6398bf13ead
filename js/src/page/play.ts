/** The playable page: a table that is drawn at once, and comes alive when Python has loaded. */
import { keepingMoves } from "../unanswered";
import { afresh } from "./afresh";
import { downloader } from "./download";
import { carried, fromBase64, make, showTable, unpack } from "./page";
import styles from "./play.css";
import { type Opening, previewOf } from "./preview";
import { Python } from "./python";
import { SiteStorage } from "./storage";

interface Data {
  /** The same for every export of the same game, rules or lesson. */
  id: string;
  plan: string;
  /** A packed list of `Opening`. */
  openings: string;
  first: string;
  runtime: string;
  package: string;
}

/** Loading that makes no progress for this long may never end. */
const PATIENCE_MS = 30_000;

const data: Data = JSON.parse(carried("data"));
const openings = await unpack<Opening[]>(data.openings);
const named = (name?: string) => openings.find((opening) => opening.name === name);
const storage = new SiteStorage();
const bookmark = `${data.id}/lesson`;
const bookmarks = () => Object.keys(storage.read() ?? {}).filter((key) => key.endsWith("/lesson"));
const linked = () => location.hash.slice(1);
const first = named(data.first) as Opening;
const lesson = named(linked()) ?? named(storage.read()?.[bookmark]) ?? first;
const preview = previewOf(lesson, storage.read(), data.id);

// A link resolves an address as `URL` does, but never throws.
const runtime = make("a", { href: data.runtime }).href;
const archive = fromBase64(data.package);
const python = new Python({ runtime, archive, id: data.id, plan: data.plan }, preview, storage);
python.send({ type: "open", lesson: lesson.name, preview });

const openLesson = (name: string) => python.send({ type: "open_lesson", lesson: name });
const menu = make("select", { ariaLabel: "Lesson", hidden: openings.length < 2 });
menu.append(...openings.map(({ name }) => new Option("", name)));
menu.onchange = () => openLesson(menu.value);
window.onhashchange = () => linked() && named(linked()) && openLesson(linked());

const bar = make("progress", { ariaLabel: "Loading Python" });
const state = make("span", { className: "state", role: "status" });
const retry = make("button", { className: "main", onclick: () => location.reload() }, "Try again");
const resume = make("button", { className: "main", onclick: continueMatch }, "Continue last match");
const download = downloader(python, preview.lesson ? "progress" : "match");
const reset = afresh(() => {
  python.send({ type: "reset" });
  storage.write({ put: Object.fromEntries(bookmarks().map((key) => [key, null])) });
  openLesson(first.name);
});
// Another tab or frame has started afresh, so this one must not go on showing the last learner's.
storage.watch("learner", () => {
  if (python.snapshot().lesson) openLesson((named(linked()) ?? first).name);
});
let followed: Opening | undefined;
let refusal: string | null = null;
let isStalled = false;
let stallTimer: number | undefined;

async function continueMatch() {
  const reply = await python.send({ type: "continue" });
  refusal = reply.status === "refused" ? reply.reason : null;
  redraw();
}

function stateInWords(): string {
  const { status, failure, share } = python;
  if (failure) return "Python is not running.";
  if (isStalled) return "Python is taking long to load.";
  if (!status) return share < 1 ? "Loading Python…" : "Starting Python…";
  if (!storage.works || !status.saving) return "Not saved: this page cannot use storage here.";
  if (status.resume) return refusal ?? "Your last match is waiting.";
  return "Saved in this browser.";
}

function redraw() {
  const { status, failure, share } = python;
  const words = stateInWords();
  if (state.textContent !== words) state.textContent = words;
  document.body.dataset.state = failure ? "failed" : status ? "ready" : "loading";
  bar.hidden = !!(status || failure);
  // Starting takes a moment after the last byte.
  bar.value = 0.04 + 0.86 * share;
  retry.hidden = !failure && !isStalled;
  resume.hidden = !status?.resume || !!failure;
  resume.title = status?.resume ?? "";
  download.button.hidden = !status || !!failure || !!python.snapshot().setup;
  reset.button.hidden = download.button.hidden || !preview.lesson;
  openings.forEach(({ name, previews: [{ heading }] }, n) => {
    const text = `${n + 1}. ${heading}${status?.finished.includes(name) ? " ✓" : ""}`;
    const option = menu.options[n];
    if (option && option.text !== text) option.text = text;
  });
}

function nameLesson({ name, section }: Opening) {
  menu.value = name;
  const heading = document.querySelector("h1");
  if (heading && section) document.title = heading.textContent = section;
}

/** Keeps the bookmark and the address on the lesson, so that a reload comes back to it. */
function followLesson() {
  const now = named(python.status?.lesson);
  if (!now?.name || now === followed) return;
  followed = now;
  nameLesson(now);
  // A link to the puzzles must not open on the course, where its last visit ended.
  const hasStrayed = now.section !== first.section;
  if (!hasStrayed) storage.write({ put: { [bookmark]: now.name } });
  if (hasStrayed || linked()) history.replaceState(null, "", `#${now.name}`);
}

function onChange() {
  isStalled = false;
  clearTimeout(stallTimer);
  stallTimer = setTimeout(() => {
    isStalled = !python.status;
    redraw();
  }, PATIENCE_MS);
  followLesson();
  redraw();
}

python.subscribe(onChange);
onChange();
nameLesson(lesson);
const tray = make("div", { className: "tray" }, menu, bar, state, retry, resume);
tray.append(...download.extras, download.button, reset.button, reset.dialog);
await showTable(keepingMoves(python), styles, tray);
