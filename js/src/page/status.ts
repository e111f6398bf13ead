/** The words under a playable table: whether Python runs and play is saved, and what to do next. */
import { make } from "./page";
import type { PythonTable } from "./python";
import type { PageStorage } from "./storage";

/** Loading that makes no progress for this long may never end. */
const PATIENCE_MS = 30_000;

/** `hasMatch` says whether the storage holds a match to continue, before Python can tell. */
export function statusControls(python: PythonTable, storage: PageStorage, hasMatch: boolean) {
  const main = (label: string, onclick: () => void) =>
    make("button", { className: "main", onclick }, label);
  const bar = make("progress", { ariaLabel: "Loading Python" });
  const state = make("span", { className: "state", role: "status" });
  const start = make("button", { onclick: python.start }, "Start");
  const retry = main("Try again", () => location.reload());
  const resume = main("Continue last match", continueMatch);
  let refusal: string | null = null;
  let isStalled = false;
  let stallTimer: number | undefined;

  async function continueMatch() {
    const reply = await python.send({ type: "continue" });
    refusal = reply.status === "refused" ? reply.reason : null;
    redraw();
  }

  function inWords(): string {
    const { stage, status, share } = python;
    if (stage === "failed") return "Python is not running.";
    if (stage === "waiting" && hasMatch) return "Your last match is waiting.";
    if (stage === "waiting") return "Python loads in your browser when you first play.";
    if (isStalled) return "Python is taking long to load.";
    if (!status) return share < 1 ? "Loading Python…" : "Starting Python…";
    if (status.resume && storage.works) return refusal ?? "Your last match is waiting.";
    return storage.works && status.saving ? storage.saved : storage.notSaved;
  }

  function redraw() {
    const { stage, status, share } = python;
    const words = inWords();
    if (state.textContent !== words) state.textContent = words;
    document.body.dataset.state = stage;
    bar.hidden = stage !== "loading";
    // Starting takes a moment after the last byte.
    bar.value = 0.04 + 0.86 * share;
    // With cards to play or a button of its own, a table needs no other.
    const { choice, can } = python.snapshot();
    start.hidden = stage !== "waiting" || hasMatch || !!choice || can.length > 0;
    retry.hidden = stage !== "failed" && !isStalled;
    resume.hidden = stage === "waiting" ? !hasMatch : !(python.isRunning && status?.resume);
    resume.title = status?.resume ?? "";
  }

  python.watch(() => {
    isStalled = false;
    clearTimeout(stallTimer);
    stallTimer = setTimeout(() => {
      isStalled = python.stage === "loading";
      redraw();
    }, PATIENCE_MS);
    redraw();
  });
  return [bar, state, start, retry, resume];
}
