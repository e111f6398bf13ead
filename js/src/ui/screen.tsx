/** A screen lies over the felt or beside it, as the rules and Study do. These are its parts. */
import type { FunctionComponent } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { focusOn } from "../focus";
import { Tool } from "./icon";
import type { Choices } from "./start/choices";
import type { Answer, Table } from "./table";
import type { TurnProps } from "./turn";

export interface ScreenProps extends TurnProps {
  /** What has been chosen on the start screen. */
  choices: Choices;
}

/** `table.open(screen)` shows one. */
export interface Screen {
  title: string;
  Body: FunctionComponent<ScreenProps>;
  /** It closes by itself once this no longer holds. */
  isOffered(table: Table): boolean;
  /** Whether it stands beside the felt, or above it on a phone, so that play goes on. */
  beside?: boolean;
}

export function OpenScreen({ screen, ...props }: ScreenProps & { screen: Screen }) {
  const { title, Body, beside } = screen;
  const close = () => props.table.open(null);
  const body = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => focusOn(beside ? null : body.current), []);
  const panel = (
    <div
      class={beside ? "aside" : "sheet"}
      {...{ role: beside ? "group" : "dialog", "aria-label": title }}
    >
      <div class="head">
        <h3>{title}</h3>
        <Tool icon="close" label="Close" onClick={close} />
      </div>
      <div ref={body} class="body scroll" tabIndex={0}>
        <Body {...props} />
      </div>
    </div>
  );
  if (beside) return panel;
  return (
    // biome-ignore lint/a11y: Escape and Close do the same
    <div class="veil" onClick={(event) => event.target === event.currentTarget && close()}>
      {panel}
    </div>
  );
}

export function Refusal({ text }: { text: string | null }) {
  return <div role="alert">{text && <p class="refusal">{text}</p>}</div>;
}

/** Stands in for an answer that has not come. */
export function Pending({
  answer,
  label = "Loading…",
}: {
  answer: Answer<unknown>;
  label?: string;
}) {
  if (answer.data) return null;
  return <p class={answer.refusal ? "refusal" : "soft"}>{answer.refusal ?? label}</p>;
}

interface PagerProps {
  label: string;
  /** What the arrows turn: "round" */
  noun: string;
  earlier: (() => void) | undefined;
  later: (() => void) | undefined;
}

export function Pager({ label, noun, earlier, later }: PagerProps) {
  return (
    <div class="pager">
      <h4>{label}</h4>
      <Tool icon="left" label={`Earlier ${noun}`} disabled={!earlier} onClick={earlier} />
      <Tool icon="right" label={`Later ${noun}`} disabled={!later} onClick={later} />
    </div>
  );
}
