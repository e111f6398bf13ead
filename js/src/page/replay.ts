/** The replay page: a recording on the table, with controls and comments under it. */
import type { IconName } from "../icons";
import { moveOf, readMoments } from "./moments";
import { icon, make, showTable, textOf } from "./page";
import { PACE, Recording } from "./recording";
import styles from "./replay.css";

interface Data {
  /** The seat at the bottom, unless the file holds every hand. */
  viewer: number | null;
  /** By the index that `moveOf` gives. */
  comments: Record<number, string>;
  /** Packed. */
  moments: string;
  /** The moment at which it opens, or -1 for the last. */
  start?: number;
  /** The seat at the bottom while all hands show. */
  home?: number;
}

/** About how many characters a line of a comment holds. */
const LINE_LENGTH = 60;

const data: Data = JSON.parse(textOf("data"));
const moments = await readMoments(data.moments);
const recording = new Recording(moments, data.viewer, data.home);
const comments = moments.map((moment) => data.comments[moveOf(moment) ?? -1]);
const commented = comments.flatMap((text, index) => (text ? [index] : []));
let timer: number | undefined;

function pause() {
  clearTimeout(timer);
  timer = undefined;
}

/** Plays on by itself, up to the next comment. */
function run() {
  recording.step();
  pause();
  const { events, result } = recording.moment;
  if (!recording.isAtEnd && !comments[recording.index]) {
    timer = setTimeout(run, 1000 * PACE * (events.length + (result ? 4 : 0.3)));
  }
  redraw();
}

function toggle() {
  if (timer === undefined) {
    if (recording.isAtEnd) recording.jump(0);
    return run();
  }
  pause();
  redraw();
}

function goTo(index: number) {
  pause();
  if (index === recording.index + 1) recording.step();
  else recording.jump(index);
  redraw();
}

const by = (steps: number) => () => goTo(recording.index + steps);
const nextComment = () => commented.find((index) => index > recording.index);

function iconButton(name: IconName, label: string, onclick: () => void) {
  return make(
    "button",
    { className: "round", ariaLabel: label, title: label, onclick },
    icon(name),
  );
}

function ticks(className: string, indices: number[]): HTMLElement[] {
  return indices.map((index) => {
    const tick = make("i", { className });
    tick.style.left = `${(100 * index) / (moments.length - 1)}%`;
    return tick;
  });
}

function longestComment(): string {
  const lines = (text: string) => text.split("\n").length + text.length / LINE_LENGTH;
  return Object.values(data.comments).sort((a, b) => lines(b) - lines(a))[0] ?? "";
}

function eyesMenu(): HTMLElement {
  const names = moments[0].seats.map(({ name }, seat) => new Option(name, `${seat}`));
  const menu = make("select", { ariaLabel: "Whose eyes" }, new Option("All hands", ""), ...names);
  menu.onchange = () => recording.lookThrough(menu.value ? Number(menu.value) : null);
  return menu;
}

const previous = iconButton("left", "Previous move", by(-1));
const next = iconButton("right", "Next move", by(1));
const watch = iconButton("play", "Watch", toggle);
watch.classList.add("main");
const count = make("span", { className: "count" });
const slider = make("input", {
  type: "range",
  ariaLabel: "Timeline",
  max: `${moments.length - 1}`,
  oninput: () => goTo(slider.valueAsNumber),
});
const deals = moments.flatMap((moment, index) => (index && moveOf(moment) === null ? [index] : []));
const marks = make("div", {}, ...ticks("deal", deals), ...ticks("comment", commented));
const transport = make(
  "div",
  { className: "tray", role: "group", ariaLabel: "Replay" },
  previous,
  watch,
  next,
  count,
  make("div", { className: "track" }, slider, marks),
  data.viewer === null ? eyesMenu() : "",
);
const remark = make("div", { className: "remark", role: "status", tabIndex: 0 });
const remarks = make("div", { className: "remarks" }, remark);
remarks.dataset.longest = longestComment();
const onward = make("button", { onclick: () => goTo(nextComment() ?? commented[0] ?? 0) });
const notes = make("section", { className: "notes", ariaLabel: "Comments" }, remarks, onward);

function redraw() {
  const { index, moment } = recording;
  const label = `Move ${moment.at} of ${moments.at(-1)?.at}`;
  count.textContent = label;
  slider.valueAsNumber = index;
  slider.ariaValueText = `${label}, round ${moment.round}`;
  // Not `disabled`, which would drop the focus at either end.
  previous.ariaDisabled = `${index === 0}`;
  next.ariaDisabled = `${recording.isAtEnd}`;
  watch.title = watch.ariaLabel = timer === undefined ? "Watch" : "Pause";
  watch.replaceChildren(icon(timer === undefined ? "play" : "pause"));
  drawComment(comments[index], moment.events[0]?.text ?? "");
}

function drawComment(comment: string | undefined, move: string) {
  const ahead = commented.filter((index) => index > recording.index).length;
  const waiting = `${ahead || "No"} ${ahead === 1 ? "comment" : "comments"} ahead.`;
  notes.classList.toggle("has-comment", !!comment);
  onward.textContent = ahead ? "Next comment" : "First comment";
  // A screen reader says the region again whenever it is written.
  if (remark.textContent === (comment ? move + comment : waiting)) return;
  if (comment) remark.replaceChildren(make("b", {}, move), make("p", {}, comment));
  else remark.replaceChildren(waiting);
}

/** Caught on the way down, since the table keeps the arrows for choosing cards. */
function onKeyDown(event: KeyboardEvent) {
  const action = { ArrowLeft: by(-1), ArrowRight: by(1) }[event.key];
  const isModified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  if (!action || isModified || (event.target as Element).matches("input,select")) return;
  event.preventDefault();
  event.stopPropagation();
  action();
}

if (data.start) recording.jump(data.start < 0 ? moments.length : data.start);
recording.subscribe(redraw);
redraw();
document.addEventListener("keydown", onKeyDown, { capture: true });
await showTable(recording, styles, ...(commented.length ? [notes] : []), transport);
