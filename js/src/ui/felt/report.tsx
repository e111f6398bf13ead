import { useState } from "preact/hooks";
import { Button } from "../button";
import type { Table } from "../table";

/** Takes the move that a seat made at a real table, where its hand is not known. */
export function Report({ table, awaited }: { table: Table; awaited: number }) {
  // A play out of turn, or the first lead, may be another seat's.
  const [other, setOther] = useState<number | null>(null);
  const seat = other ?? awaited;
  const [typed, setTyped] = useState("");
  async function report(move: string) {
    if ((await table.act({ type: "report", seat, move })).status !== "ok") return;
    setTyped("");
    setOther(null);
  }
  return (
    <form
      class="report"
      onSubmit={(event) => {
        event.preventDefault();
        report(typed);
      }}
    >
      <select
        aria-label="Who moved"
        value={seat}
        onChange={({ currentTarget }) => setOther(currentTarget.selectedIndex)}
      >
        {table.state.seats.map(({ name }, n) => (
          <option value={n}>{name}</option>
        ))}
      </select>
      <input
        type="text"
        aria-label="The real move"
        placeholder="e.g. 7 7"
        autocomplete="off"
        autocorrect="off"
        value={typed}
        onInput={({ currentTarget }) => setTyped(currentTarget.value)}
      />
      <Button label="Report" kind="main" disabled={!typed.trim()} press={() => report(typed)} />
      {table.state.phase === "play" && (
        <Button
          label="Passed"
          once
          disabled={!table.state.pile.length}
          press={() => report("pass")}
        />
      )}
    </form>
  );
}
