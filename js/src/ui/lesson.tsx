import type { LessonState } from "../protocol";
import { classes } from "../words";
import { Icon } from "./icon";
import { Offer } from "./offer";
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
  const finished = last && passed && !then;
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
          {text.split(/\n\s*\n/).map((paragraph) => (
            <p>{paragraph}</p>
          ))}
          {last && then && passed && <small>Up next: {then}</small>}
        </div>
        {/* Here, since on a phone's felt it would hide the open hands that it speaks of. */}
        {table.note && <p class="note">{table.note}</p>}
        {(goal || feedback) && (
          <div class={`task scroll ${status}`} tabIndex={0}>
            <Icon name={({ open: "goal", solved: "check", failed: "close" } as const)[status]} />
            <p>
              <b>{{ open: goal, solved: "Solved.", failed: "Not quite." }[status]}</b> {feedback}
              {finished && " That was the last step."}
            </p>
          </div>
        )}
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
        <Offer table={table} type="retry" label="Try again" main={status === "failed"} />
        <Offer table={table} type="next" label="Next" main={passed} />
        {finished && <Offer table={table} type="new_match" label="Done" main />}
      </div>
    </div>
  );
}
