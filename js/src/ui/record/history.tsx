import type { PracticeCounts } from "../../protocol";
import { counted } from "../../words";
import { Button } from "../button";
import { Pending, Refusal, type Screen, type ScreenProps } from "../screen";
import { useAnswer } from "../table";
import { Confirm } from "./confirm";
import { fromNow } from "./dates";
import { Matches } from "./matches";
import { Ratings } from "./rating";

export const HISTORY: Screen = {
  title: "History",
  Body: History,
  isOffered: (table) => table.can("history"),
};

function History({ table }: ScreenProps) {
  const answer = useAnswer(table, { type: "history" });
  const { data } = answer;
  async function practise() {
    if ((await table.act({ type: "practise" })).status === "ok") table.open(null);
  }
  return (
    <>
      <Refusal text={table.note} />
      <Pending answer={answer} />
      {data && (
        <div class="record">
          <div>
            <Ratings charts={data.ratings} />
            <Mistakes counts={data.practice} practise={practise} />
          </div>
          <div>
            <Matches table={table} matches={data.matches} />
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
    </>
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
      {due > 0 && <Button kind="main" label="Practise my mistakes" press={practise} />}
    </div>
  );
}
