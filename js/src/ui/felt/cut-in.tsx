import { useEffect } from "preact/hooks";
import type { Table } from "../table";

/** How long a bot waits for the people to cut in. */
const SECONDS = 3;

/** On a shared screen, everyone is offered a play out of turn, so that it betrays nobody. */
export function CutIn({ table }: { table: Table }) {
  const { cut_in, seats, revision } = table.shown;
  const fleeting = cut_in?.fleeting;
  useEffect(() => {
    if (!fleeting) return;
    const timer = setTimeout(() => table.act({ type: "step" }), 1000 * SECONDS);
    return () => clearTimeout(timer);
  }, [fleeting, revision]);
  if (!cut_in) return null;
  return (
    <div class="cut-in" role="group" aria-label="Cut in">
      Cut in?
      {cut_in.seats.map((seat) => (
        <button
          key={seat}
          type="button"
          class="button"
          onClick={() => table.act({ type: "cut_in", seat })}
        >
          {seats[seat]?.name}
        </button>
      ))}
      {fleeting && <i key={revision} class="fuse" style={`--time:${SECONDS}s`} />}
    </div>
  );
}
