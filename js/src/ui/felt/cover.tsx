import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Cards } from "../card";
import type { Table } from "../table";
import { CutIn } from "./cut-in";

/** How long the pointer must have been still before the button works. */
const QUIET_MS = 700;

/**
 * Hides the felt between two people. Input that was meant for something else must not lift it, so
 * its button stands where no other control does, takes no shortcut, and sleeps while clicks come.
 */
export function Cover({ table, text }: { table: Table; text: string }) {
  const button = useRef<HTMLButtonElement>(null);
  const [awake, setAwake] = useState(false);

  useLayoutEffect(() => {
    let timer = setTimeout(() => setAwake(true), QUIET_MS);
    function sleep({ target }: Event) {
      if (target === button.current) return;
      setAwake(false);
      clearTimeout(timer);
      timer = setTimeout(() => setAwake(true), QUIET_MS);
    }
    const root = button.current?.getRootNode();
    root?.addEventListener("pointerdown", sleep);
    return () => {
      clearTimeout(timer);
      root?.removeEventListener("pointerdown", sleep);
    };
  }, []);

  return (
    <div class="veil cover">
      <h3>{text}</h3>
      {table.can("uncover") && (
        <button
          ref={button}
          type="button"
          class="button main"
          data-tab=""
          disabled={!awake}
          onClick={() => table.act({ type: "uncover" })}
        >
          Show my cards
        </button>
      )}
      <div aria-hidden="true">
        <Cards cards={["back", "back", "back"]} />
      </div>
      <small>{table.shown.said}</small>
      <CutIn table={table} />
      <div role="status">{table.note && <p class="note">{table.note}</p>}</div>
    </div>
  );
}
