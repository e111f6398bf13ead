import { useState } from "preact/hooks";
import { Button } from "../button";
import type { Table } from "../table";

/** Takes the move that a seat made at a real table, where its hand is not known. */
export function Report({ table }: { table: Table }) {
  const [typed, setTyped] = useState("");
  async function report(move: string) {
    if ((await table.act({ type: "report", move })).status === "ok") setTyped("");
  }
  return (
    <form
      class="report"
      onSubmit={(event) => {
        event.preventDefault();
        report(typed);
      }}
    >
      <input
        type="text"
        aria-label="The real move"
        placeholder="7 7"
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
