import type { PracticeCounts } from "../../protocol";
import { counted } from "../../words";
import { Pending, Sheet } from "../panel";
import { type Panel, type Table, useAnswer } from "../table";
import { Confirm } from "./confirm";
import { fromNow } from "./dates";
import { Matches } from "./matches";
import { Ratings } from "./rating";

interface Props {
  table: Table;
  open(panel: Panel): void;
  close(): void;
}

export function History({ table, open, close }: Props) {
  const answer = useAnswer(table, { type: "history" });
  const { data } = answer;
  async function practise() {
    if ((await table.act({ type: "practise" })).status === "ok") close();
  }
  return (
    <Sheet title="History" close={close}>
      <div role="alert">{table.note && <p class="refusal">{table.note}</p>}</div>
      <Pending answer={answer} />
      {data && (
        <div class="record">
          <div>
            <Ratings charts={data.ratings} />
            <Mistakes counts={data.practice} practise={practise} />
          </div>
          <div>
            <Matches table={table} open={open} matches={data.matches} />
            <p class="between">
              <small>Up to {data.limit.toLocaleString("en")} matches are kept.</small>
              <Confirm
                label="Erase"
                question="Erase matches, ratings and mistakes?"
                confirmed={() => table.act({ type: "erase" })}
              />
            </p>
          </div>
        </div>
      )}
    </Sheet>
  );
}

function Mistakes({ counts, practise }: { counts: PracticeCounts; practise(): void }) {
  const { due, later, learned, next } = counts;
  const news = [
    due && `${counted(due, "position")} to practise.`,
    next && `${later} for later, the first ${fromNow(next)}.`,
    learned && `${learned} learned.`,
  ].filter(Boolean);
  return (
    <div class="box">
      <h4>Mistakes</h4>
      <p class="soft">{news.join(" ") || "Those that Review marks come back here as puzzles."}</p>
      {due > 0 && (
        <button type="button" class="button main" onClick={practise}>
          Practise my mistakes
        </button>
      )}
    </div>
  );
}
