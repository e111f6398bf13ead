import { cardName, rankOf, uniqueKeys } from "../../cards";
import type { Frame } from "../../frames";
import type { Fan } from "../../layout";
import { locate } from "../../selection";
import { classes } from "../../words";
import { Face } from "../card";
import type { Turn } from "../turn";

interface Props {
  shown: Frame;
  turn: Turn;
  fan: Fan;
}

export function Hand({ shown, turn, fan }: Props) {
  const { hand, row, selection } = turn;
  const { tapped = [], picked = [], joining = [] } = selection ?? {};
  const { choice, exchange, lesson, event } = shown;
  const keys = uniqueKeys(hand);
  const playable = hand.map((_, n) => selection?.isPlayable(n));
  const received = locate(exchange?.got ?? [], hand);
  const point = lesson?.point ?? [];
  // The hand is one stop for Tab, and the arrows move within it.
  const stop = picked[0] ?? row.find((n) => playable[n]) ?? row[0];
  return (
    <div
      class={classes(
        "hand",
        choice && !choice.ask.length && (choice.give ? "giving" : "choosing"),
        choice?.fleeting && "fleeting",
        event?.kind === "deal" && "dealing",
        point.includes("hand") && "pointed",
      )}
      role="group"
      aria-label="Hand"
      style={`height:${fan.height}px;--card:${fan.cardWidth}px`}
    >
      {fan.slots.map(({ x, y, width, height, tilt }, slot) => {
        const n = row[slot] ?? slot;
        const card = hand[n] ?? "back";
        const style = `--x:${x}px;--y:${y}px;--tilt:${tilt}deg;--n:${slot / hand.length};width:${width}px;height:${height}px`;
        if (card === "back") {
          return (
            <span key={keys[n]} class="held" style={style}>
              <Face card={card} />
            </span>
          );
        }
        return (
          <button
            key={keys[n]}
            type="button"
            class={classes(
              "held",
              picked.includes(n) && !tapped.includes(n) && "offered",
              joining.includes(n) && "joining",
              received.includes(n) && "received",
              (point.includes(card) || point.includes(rankOf(card))) && "marked",
            )}
            style={style}
            data-card={card}
            aria-label={cardName(card)}
            aria-pressed={picked.includes(n)}
            aria-disabled={playable[n] ? undefined : true}
            title={turn.reasonFor(card)}
            tabIndex={n === stop ? 0 : -1}
            onClick={({ detail }) => turn.tap(n, detail === 0)}
          >
            <Face card={card} />
          </button>
        );
      })}
    </div>
  );
}
