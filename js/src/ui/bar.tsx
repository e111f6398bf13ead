import { Icon, Tool } from "./icon";
import type { Panel, Table } from "./table";

interface Props {
  table: Table;
  panel: Panel | null;
  open(panel: Panel): void;
  hint(): void;
}

export function Bar({ table, panel, open, hint }: Props) {
  const { setup, lesson, remote } = table.state;
  const { heading } = table.shown;
  const inMatch = !setup && !lesson;
  const plays = inMatch && !table.watching;
  const opens = (name: "rules" | "standings" | "study" | "history", label: string) => (
    <Tool icon={name} label={label} expanded={panel === name} onClick={() => open(name)} />
  );
  return (
    <div class={setup ? "bar roomy" : "bar"}>
      <Icon name="crown" />
      <h2>
        {(setup ? "New match" : heading).split(/(?<=· )/).map((part) => (
          <span>{part}</span>
        ))}
      </h2>
      {plays && !remote && !table.can("history") && (
        <Tool
          icon="undo"
          label="Undo"
          disabled={!table.can("undo")}
          onClick={() => table.act({ type: "undo" })}
        />
      )}
      {plays && (!remote || remote.hints) && (
        <Tool
          icon="hint"
          label="Hint"
          disabled={!table.can("hint") || table.playing}
          onClick={hint}
        />
      )}
      {(plays || table.state.only_watches) && !remote && opens("study", "Study")}
      {inMatch && opens("standings", "Standings")}
      {table.can("history") && opens("history", "History")}
      {opens("rules", "Rules")}
      {!setup && table.can("new_match") && (
        <Tool icon="plus" label="New match" onClick={() => table.act({ type: "new_match" })} />
      )}
      {setup && table.can("close_setup") && (
        <Tool
          icon="close"
          label="Back to the match"
          onClick={() => table.act({ type: "close_setup" })}
        />
      )}
      {table.leave && <Tool icon="leave" label="Leave" onClick={table.leave} />}
    </div>
  );
}
