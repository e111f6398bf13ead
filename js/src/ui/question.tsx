/** The choices or the field in which a lesson's question is answered. */
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { focusOn } from "../focus";
import type { Asked, LessonState } from "../protocol";
import { Prose } from "./prose";

/** The answer on the screen. It starts from Python's whenever that or the step changes. */
export function useDraft({ title, step, question }: LessonState) {
  const given = question?.given ?? [];
  const origin = JSON.stringify([title, step, given]);
  const [edit, setEdit] = useState<{ origin: string; answer: string[] } | null>(null);
  useLayoutEffect(() => setEdit(null), [origin]);
  const answer = edit?.origin === origin ? edit.answer : given;
  return {
    answer,
    isChanged: `${answer}` !== `${given}`,
    set: (answer: string[]) => setEdit({ origin, answer }),
  };
}

interface Props {
  lesson: LessonState;
  question: Asked;
  draft: ReturnType<typeof useDraft>;
  check(): void;
}

export function AnswerForm({ lesson, question: { kind, choices }, draft, check }: Props) {
  const form = useRef<HTMLFormElement>(null);
  const { answer } = draft;
  const shared = { name: "answer", disabled: lesson.status === "solved", "data-tab": "" };
  const isSeveral = kind === "several";
  const pick = (choice: string) =>
    draft.set(choices.filter((each) => (each === choice) !== (isSeveral && answer.includes(each))));

  // Not before the table has taken back the focus from the form that this one replaces.
  useEffect(() => {
    const hasKeys = form.current?.closest(".table")?.matches(":focus-within");
    // On a phone, the keyboard would cover the question.
    if (hasKeys && matchMedia("(pointer: fine)").matches) focusOn(form.current?.elements[0]);
  }, []);

  return (
    <form
      ref={form}
      class={`answer ${kind}`}
      aria-label="Your answer"
      // A sandboxed frame lets no form be submitted.
      onKeyDown={(event) => {
        if (event.key !== "Enter" || kind !== "number") return;
        event.preventDefault();
        check();
      }}
    >
      {choices.map((choice) => (
        <label>
          <input
            {...shared}
            type={isSeveral ? "checkbox" : "radio"}
            checked={answer.includes(choice)}
            onChange={() => pick(choice)}
          />
          <span>
            <Prose lesson={lesson} text={choice} />
          </span>
        </label>
      ))}
      {kind === "number" && (
        <input
          {...shared}
          type="text"
          aria-label="Number"
          placeholder="Such as 0.25, 25% or 1/4"
          autocomplete="off"
          maxLength={200}
          value={answer[0] ?? ""}
          onInput={({ currentTarget }) => draft.set([currentTarget.value])}
        />
      )}
    </form>
  );
}
