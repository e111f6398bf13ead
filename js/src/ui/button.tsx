import type { HTMLAttributes } from "preact";
import type { Action } from "../protocol";
import { classes } from "../words";
import type { Table } from "./table";

interface Props extends Omit<HTMLAttributes<HTMLButtonElement>, "class" | "role"> {
  label: string;
  press(): void;
  /** For screen readers, where the label alone does not say what is meant. */
  name?: string;
  /** The style sheet's class for it, and any others: "main" is the gold one. */
  look?: "button" | "link" | "branch" | "tool";
  kind?: string | false;
  disabled?: boolean;
  /** Whether a double click counts as one press. */
  once?: boolean;
}

export function Button({ label, press, name, look, kind, once, children, ...rest }: Props) {
  return (
    <button
      type="button"
      class={classes(look ?? "button", kind)}
      aria-label={name}
      onClick={({ detail }) => (once && detail > 1) || press()}
      {...rest}
    >
      {label}
      {children}
    </button>
  );
}

/** Spread this on the screen's main button, which is gold and which Enter presses too. */
export const MAIN = { kind: "main", "data-enter": "" };

interface ActionProps {
  table: Table;
  type: Action;
  label: string;
  main?: boolean;
}

/** A button that is there only while Python offers its action. */
export function ActionButton({ table, type, label, main }: ActionProps) {
  if (!table.can(type)) return null;
  return <Button label={label} press={() => table.act({ type })} {...(main && MAIN)} />;
}
