import { rankOf } from "../cards";
import type { Card, Chance } from "../protocol";
import { counted } from "../words";
import { Chips, RankChip } from "./card";
import { Pending, type Screen, type ScreenProps } from "./screen";
import { type Table, useAnswer } from "./table";

/** The cards that the viewer has not seen, and who may hold them. It stays open as play goes on. */
export const ODDS: Screen = {
  title: "Odds",
  Body: Odds,
  isOffered: ({ state }) => !state.setup && !state.lesson,
  beside: true,
};

function Odds({ table, turn: { selection } }: ScreenProps) {
  // While the felt is behind the game, the odds would give the next moves away.
  if (!table.can("odds") || table.playing) {
    return <p class="soft">The odds show here while you hold cards and the table is at rest.</p>;
  }
  const play = selection?.play && table.state.phase === "play" && selection.move;
  return (
    <>
      <p class="beaten" aria-live="polite">
        {play ? (
          <Beaten key={`${play}`} table={table} cards={play} />
        ) : (
          <small>On your turn, pick a play to see whether it can be beaten.</small>
        )}
      </p>
      <Unseen key={table.state.viewer} table={table} />
    </>
  );
}

/** What is not certain is never rounded to a certainty. */
function percent({ value, margin }: Chance): string {
  if (!margin && (value === 0 || value === 1)) return value ? "yes" : "no";
  const rounded = Math.round(100 * value);
  return `${rounded < 1 ? "<1" : rounded > 99 ? ">99" : (margin ? "≈" : "") + rounded}%`;
}

function Beaten({ table, cards }: { table: Table; cards: Card[] }) {
  const { data, refusal } = useAnswer(table, { type: "beaten", cards });
  return (
    <>
      Can anyone beat <Chips cards={cards} />? <b>{data ? percent(data) : (refusal ?? "…")}</b>
    </>
  );
}

function Unseen({ table }: { table: Table }) {
  const answer = useAnswer(table, { type: "odds" });
  if (!answer.data) return <Pending answer={answer} label="Counting…" />;
  const { cards, rivals, holds, note } = answer.data;
  const { order, seats, reversed } = table.state;
  const rising = order.ranks.filter((rank) => rank in holds);
  return (
    <>
      <table class="odds">
        <caption>Who holds one of the {counted(cards.length, "unseen card")}?</caption>
        <thead>
          <tr>
            <th>Unseen</th>
            {rivals.map((seat) => (
              <th key={seat} class="number name">
                {seats[seat]?.name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {(reversed ? rising : rising.reverse()).map((rank) => (
            <tr key={rank}>
              <th scope="row">
                <span class="chips tally">
                  <RankChip alike={cards.filter((card) => rankOf(card) === rank)} order={order} />
                </span>
              </th>
              {holds[rank]?.map((chance) => (
                <td class="number chance" style={`--share:${100 * chance.value}%`}>
                  {percent(chance)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <small>{note}</small>
    </>
  );
}
