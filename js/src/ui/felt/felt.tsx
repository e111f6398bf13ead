import { useRef, useState } from "preact/hooks";
import { fanOf, NARROW, seatPositions } from "../../layout";
import { classes } from "../../words";
import { Tally } from "../card";
import type { TurnProps } from "../turn";
import { Cover } from "./cover";
import { CutIn } from "./cut-in";
import { useSize, useSqueeze } from "./fit";
import { Hand } from "./hand";
import { Moves } from "./moves";
import { Pile } from "./pile";
import { Prompt } from "./prompt";
import { Result, ResultStrip } from "./result";
import { Seat } from "./seat";

interface Props extends TurnProps {
  /** Whether a panel shares the stage. */
  compact: boolean;
  isShort: boolean;
}

export function Felt({ table, turn, compact, isShort }: Props) {
  const { shown, playing, note } = table;
  const felt = useRef<HTMLDivElement>(null);
  const arena = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(felt);
  const positions = seatPositions(shown.circle, shown.viewer, width);
  const size = isShort ? "short" : compact || table.watching ? "compact" : "full";
  const fan = fanOf(turn.hand.length, width, size, table.watching);
  // A lesson speaks for itself, and needs the cards in view.
  const result = shown.lesson ? null : shown.result;
  // So does a replay, whose last move would else never be seen at rest.
  const isReplay = table.can("history") || (table.watching && !shown.remote);
  const moment = `${shown.epoch} ${shown.at}`;
  const [turnedAt, setTurnedAt] = useState("");
  const isFolded = !!result && isReplay !== (turnedAt === moment);
  const ending = result && {
    table,
    result,
    fold: () => setTurnedAt(turnedAt === moment ? "" : moment),
  };
  const tags = shown.seats.map(({ hand, name, title, score }) => [hand, name, title, score]);
  const line = [
    note,
    turn.selection?.readings.slice(1).length || 0,
    shown.choice?.ask,
    isFolded,
    table.can("report"),
  ];
  const signs = [shown.lock, shown.clockwise, shown.reversed, shown.exchange, shown.played];
  useSqueeze(arena, [width, height, fan.height, line, signs, shown.viewer, shown.circle, tags]);
  const side = (name: string) => (
    <div class={`side ${name}`}>
      {positions.map(
        ({ seat, side }) => side === name && <Seat key={seat} shown={shown} index={seat} />,
      )}
    </div>
  );
  return (
    // biome-ignore lint/a11y: any key skips ahead too
    <div
      ref={felt}
      class={classes("felt", shown.reversed && "reversed", width < NARROW && "narrow")}
      style={`--hand:${fan.height}px`}
      onClick={playing ? table.skip : undefined}
    >
      <div class="cloth" inert={(!!result && !isFolded) || !!shown.cover}>
        <div ref={arena} class="arena">
          {shown.played && <Tally label="Played" cards={shown.played} order={shown.order} />}
          {side("left")}
          {side("top")}
          {side("right")}
          <Pile shown={shown} positions={positions} />
        </div>
        {!shown.cover && <CutIn table={table} />}
        <Seat shown={shown} index={shown.viewer} />
        {ending && isFolded ? <ResultStrip {...ending} /> : <Prompt table={table} turn={turn} />}
        <Hand shown={shown} turn={turn} fan={fan} />
        {!table.watching && !isFolded && <Moves table={table} turn={turn} />}
      </div>
      {ending && !isFolded && <Result {...ending} />}
      {shown.cover && <Cover key={moment} table={table} text={shown.cover} />}
    </div>
  );
}
