import { useRef } from "preact/hooks";
import { fanOf, NARROW, placesOf } from "../../layout";
import { classes } from "../../words";
import type { Panel, Table } from "../table";
import type { Turn } from "../turn";
import { Cover } from "./cover";
import { CutIn } from "./cut-in";
import { useSize, useSqueeze } from "./fit";
import { Hand } from "./hand";
import { Line } from "./line";
import { Moves } from "./moves";
import { Pile } from "./pile";
import { Result } from "./result";
import { Seat } from "./seat";

interface Props {
  table: Table;
  turn: Turn;
  open(panel: Panel): void;
  /** Whether a panel shares the stage. */
  compact: boolean;
}

export function Felt({ table, turn, open, compact }: Props) {
  const { shown, playing, note } = table;
  const felt = useRef<HTMLDivElement>(null);
  const arena = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(felt);
  const places = placesOf(shown.circle, shown.viewer, width);
  const fan = fanOf(turn.hand.length, width, compact || table.watching, table.watching);
  const tags = shown.seats.map(({ hand, name, title, score }) => [hand, name, title, score]);
  const line = [note, turn.selection?.readings.slice(1).length || 0, shown.choice?.ask];
  const signs = [shown.lock, shown.clockwise, shown.reversed, shown.exchange];
  useSqueeze(arena, [width, height, fan.height, line, signs, shown.viewer, shown.circle, tags]);
  // A lesson speaks for itself, and needs the cards in view.
  const result = shown.lesson ? null : shown.result;
  const side = (name: string) => (
    <div class={`side ${name}`}>
      {places.map(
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
      <div class="cloth" inert={!!(result || shown.cover)}>
        <div ref={arena} class="arena">
          {side("left")}
          {side("top")}
          {side("right")}
          <Pile shown={shown} places={places} />
        </div>
        {!shown.cover && <CutIn table={table} />}
        <Seat shown={shown} index={shown.viewer} />
        <Line table={table} turn={turn} />
        <Hand shown={shown} turn={turn} fan={fan} />
        {!table.watching && <Moves table={table} turn={turn} />}
      </div>
      {result && <Result table={table} result={result} review={() => open("review")} />}
      {shown.cover && <Cover key={`${shown.epoch} ${shown.at}`} table={table} text={shown.cover} />}
    </div>
  );
}
