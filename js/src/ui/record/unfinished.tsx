import type { Unfinished } from "../../protocol";
import { Sheet } from "../panel";
import type { Table } from "../table";
import { Confirm } from "./confirm";
import { fromNow } from "./dates";

interface Props {
  table: Table;
  matches: Unfinished[];
  close(): void;
}

export function UnfinishedMatches({ table, matches, close }: Props) {
  return (
    <Sheet title="Unfinished matches" close={close}>
      <div role="alert">{table.note && <p class="refusal">{table.note}</p>}</div>
      {!matches.length && <p class="soft">No match is waiting.</p>}
      <ul class="unfinished">
        {matches.map(({ key, heading, opponents, time, needs }) => (
          <li key={key}>
            <p>
              <b>{heading}</b>
              <small>
                {[opponents && `Against ${opponents}`, time && fromNow(time)]
                  .filter(Boolean)
                  .join(" · ")}
              </small>
              {needs && <small class="needs">{needs}</small>}
            </p>
            <Confirm
              label="Discard"
              question="Discard for good?"
              confirmed={() => table.act({ type: "discard", key })}
            />
            <button
              type="button"
              class="button"
              aria-label={`Continue ${heading}`}
              disabled={!!needs}
              onClick={() => table.act({ type: "resume", key })}
            >
              Continue
            </button>
          </li>
        ))}
      </ul>
    </Sheet>
  );
}
