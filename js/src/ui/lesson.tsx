import { useState } from "preact/hooks";
import type { LessonState } from "../protocol";
import { classes } from "../words";
import { ActionButton } from "./button";
import { Icon } from "./icon";
import type { Table } from "./table";
import type { Turn } from "./turn";

interface Props {
  table: Table;
  lesson: LessonState;
  turn: Turn;
}

export function Lesson({ table, lesson, turn }: Props) {
  const { title, step, solved, text, goal, status, feedback, then } = lesson;
  const last = step === solved.length - 1;
  const passed = status === "solved" || !goal;
  const ends = last && !then && (passed || status === "failed");
  const [doneAt, setDoneAt] = useState(-1);
  const isDone = doneAt === table.state.revision;
  const paragraphs = isDone ? summary(lesson) : text.split(/\n\s*\n/);
  // Practice goes back to the start screen. A lesson has none, and sums up.
  const done = () =>
    table.can("new_match") ? table.act({ type: "new_match" }) : setDoneAt(table.state.revision);
  return (
    <div class="aside lesson" role="group" aria-label="Lesson">
      <div class="steps">
        <small>
          Step {step + 1} of {solved.length}
        </small>
        <span role="img" aria-label={`${solved.filter(Boolean).length} solved`}>
          {solved.map((done, n) => (
            <i class={classes(done && "done", n === step && "here")} />
          ))}
        </span>
      </div>
      <div class="lecture" aria-live="polite">
        <div key={`${title} ${step}`} class="body scroll" tabIndex={0}>
          {paragraphs.map((paragraph) => (
            <p>{paragraph}</p>
          ))}
        </div>
        {/* Here, since on a phone's felt it would hide the open hands that it speaks of. */}
        {table.note && <p class="note">{table.note}</p>}
        {(goal || feedback) && !isDone && (
          <div class={`task scroll ${status}`} tabIndex={0}>
            <Icon name={({ open: "goal", solved: "check", failed: "close" } as const)[status]} />
            <p>
              <b>{{ open: goal, solved: "Solved.", failed: "Not quite." }[status]}</b> {feedback}
              {ends && passed && " That was the last step."}
            </p>
          </div>
        )}
        {last && then && passed && <small class="then">Up next: {then}</small>}
      </div>
      <div class="buttons">
        <button
          type="button"
          class="button"
          disabled={!table.can("back")}
          onClick={() => table.act({ type: "back" })}
        >
          Back
        </button>
        {table.can("hint") && (
          <button type="button" class="button" disabled={table.playing} onClick={turn.hint}>
            Hint
          </button>
        )}
        <ActionButton table={table} type="retry" label="Try again" main={status === "failed"} />
        <ActionButton table={table} type="next" label="Next" main={passed} />
        {ends && (
          <button
            type="button"
            class={classes("button", passed && "main")}
            data-enter={passed ? "" : undefined}
            disabled={isDone}
            onClick={done}
          >
            Done
          </button>
        )}
      </div>
    </div>
  );
}

function summary({ title, solved }: LessonState): string[] {
  const open = solved.flatMap((done, n) => (done ? [] : [n + 1]));
  const steps = `${open.length > 1 ? "steps" : "step"} ${new Intl.ListFormat("en-GB").format(open.map(String))}`;
  return [
    `That is the end of “${title}”.`,
    open.length ? `Still to solve, whenever you like: ${steps}.` : "You have solved every step.",
  ];
}
