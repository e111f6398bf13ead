/** What several of a room's screens show. */
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { mount } from "../../mount";
import type { Invitation, Overview, Snapshot } from "../../protocol";
import { Icon } from "../../ui/icon";
import { classes } from "../../words";
import { type Ask, type Feed, hostOf, type Wire } from "../feed";

export interface ScreenProps {
  overview: Overview;
  ask: Ask;
  /** Why the last request was refused. */
  refusal: string | null;
}

export function Heading({ title, children }: { title: string; children?: ComponentChildren }) {
  return (
    <div class="heading">
      <Icon name="crown" />
      <h2>{title}</h2>
      {children}
    </div>
  );
}

export function Refusal({ text }: { text: string | null }) {
  return <div role="alert">{text && <p class="refusal">{text}</p>}</div>;
}

interface ButtonProps {
  label: string;
  press(): void;
  /** For screen readers, where the label alone does not say which seat is meant. */
  name?: string;
  kind?: "main" | "small" | "small main" | false;
}

export function Button({ label, press, name, kind }: ButtonProps) {
  return (
    <button type="button" class={classes("button", kind)} aria-label={name} onClick={press}>
      {label}
    </button>
  );
}

interface QuestionProps {
  title: string;
  /** The label of the button that says yes. */
  action: string;
  confirm(): void;
  close(): void;
  children: ComponentChildren;
}

/** Asks before something that cannot be taken back. */
export function Question({ title, action, confirm, close, children }: QuestionProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  function sayYes() {
    close();
    confirm();
  }
  return (
    <dialog ref={dialog} class="question" aria-label={title} onClose={close}>
      <h3>{title}</h3>
      {children}
      <div class="buttons">
        <Button label="Cancel" press={() => dialog.current?.close()} />
        <Button kind="main" label={action} press={sayYes} />
      </div>
    </dialog>
  );
}

interface FeltProps {
  feed: Feed;
  wire: Wire;
  first: Snapshot;
  leave(): void;
}

/** The very table that a notebook shows. */
export function Felt({ feed, wire, first, leave }: FeltProps) {
  const place = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => mount(place.current as HTMLElement, hostOf(feed, wire, first, leave)), []);
  return <div ref={place} class="cloth" />;
}

/** The light border that a scanner needs, in modules. */
const QUIET_ZONE = 4;

export function Code({ invitation: { code } }: { invitation: Invitation }) {
  const size = code.length + 2 * QUIET_ZONE;
  const runs = code.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y + 0.5}h${run[0].length}`),
  );
  const box = `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`;
  return (
    <svg class="code" viewBox={box} role="img" aria-label="QR code of the link">
      <path d={runs.join("")} />
    </svg>
  );
}
