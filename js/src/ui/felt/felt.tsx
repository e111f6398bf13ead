import { useRef } from "preact/hooks";
import { fanOf, NARROW, placesOf } from "../../layout";
import { classes } from "../../words";
import { Offer } from "../offer";
import type { Panel, Table } from "../table";
import type { Turn } from "../turn";
import { Cover } from "./cover";
import { useSize, useSqueeze } from "./fit";
import { Hand } from "./hand";
import { Pile } from "./pile";
import { Result } from "./result";
import { Seat } from "./seat";

const SKIP = matchMedia("(pointer: coarse)").matches ? "Tap" : "Click or press a key";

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
  const places = placesOf(shown.seats.length, shown.viewer, width);
  const fan = fanOf(turn.hand.length, width, compact || table.watching, table.watching);
  const tags = shown.seats.map(({ hand, name, title, score }) => [hand, name, title, score]);
  useSqueeze(arena, [width, height, fan.height, note, shown.viewer, tags]);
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
        <Seat shown={shown} index={shown.viewer} />
        <div class="line">
          <div role="status">{note && !shown.lesson && <p class="note">{note}</p>}</div>
          <p class="said">{shown.said}</p>
          <p class={classes("prompt", shown.choice && "yours")}>
            {playing ? <small>{SKIP} to skip ahead</small> : shown.prompt}
          </p>
        </div>
        <Hand shown={shown} turn={turn} fan={fan} />
        {!table.watching && <Moves table={table} turn={turn} />}
      </div>
      {result && <Result table={table} result={result} review={() => open("review")} />}
      {shown.cover && <Cover key={`${shown.epoch} ${shown.at}`} table={table} text={shown.cover} />}
    </div>
  );
}

function Moves({ table, turn }: { table: Table; turn: Turn }) {
  const { choice, seats, viewer, lesson } = table.shown;
  const pointed = (name: string) => lesson?.point.includes(name) && "pointed";
  if (!choice && !table.playing && table.can("step")) {
    return (
      <div class="moves">
        <Offer table={table} type="step" label="Step" main />
      </div>
    );
  }
  if (seats[viewer]?.player !== "human") return null;
  return (
    <div class="moves">
      {!choice?.give && (
        <button
          type="button"
          class={classes("button pass", pointed("pass"), turn.passing && "pointed")}
          aria-keyshortcuts="X"
          disabled={!choice?.pass}
          // With no pause for the bots, a double click would pass on the next turn too.
          onClick={({ detail }) => detail < 2 && turn.pass()}
        >
          Pass
        </button>
      )}
      <button
        type="button"
        class={classes("button main", pointed("play"))}
        aria-keyshortcuts="Enter"
        disabled={!turn.ready}
        onClick={turn.play}
      >
        {choice?.give ? "Give" : "Play"}
      </button>
    </div>
  );
}
