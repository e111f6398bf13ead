/** Who sits where, and how they stand. */
import type { ComponentChildren } from "preact";
import type { Overview, SeatSummary, TableSummary } from "../../protocol";
import { classes, signed } from "../../words";
import { isClass } from "./parts";

const isPerson = ({ status }: SeatSummary) => status === "here" || status === "away";
const isEmpty = ({ status, player }: SeatSummary) => status === "free" && player === "human";

/** An empty seat has a name only if the host gave it one. */
const nameOf = (seat: SeatSummary) => (isEmpty(seat) && !seat.is_named ? "Free seat" : seat.name);

function stateOf(seat: SeatSummary): string {
  const { status, player } = seat;
  if (isEmpty(seat)) return seat.is_named ? "not here yet" : "";
  if (status === "free" && seat.is_named) return "not here yet, and a bot plays";
  if (!isPerson(seat)) return status === "free" ? `${player} bot, standing in` : `${player} bot`;
  return player === "human" ? status : `${status}, and a bot plays`;
}

export function stageOf({ stage, round }: TableSummary): string {
  const words = { lobby: "Not started", paused: `${round}, paused`, match_over: "Match over" };
  return { ...words, playing: round, round_over: `${round}, over` }[stage];
}

export function attendance({ tables }: Overview): string {
  const seats = tables.flatMap(({ seats }) => seats).filter(({ status }) => status !== "bot");
  return `${seats.filter(isPerson).length} of ${seats.length} seats taken`;
}

function Who({ seat }: { seat: SeatSummary }) {
  return (
    <>
      <i class={classes("light", seat.status)} />
      <span class={classes("name", !isPerson(seat) && "soft")}>{nameOf(seat)}</span>
    </>
  );
}

interface SeatsProps {
  table: TableSummary;
  /** What stands at the end of a seat's row. */
  controls?(seat: SeatSummary, number: number): ComponentChildren;
}

export function Seats({ table, controls }: SeatsProps) {
  return (
    <ul class="seats" aria-label="Seats">
      {table.seats.map((seat, number) => (
        <li key={number}>
          <Who seat={seat} />
          <small>{stateOf(seat)}</small>
          <span class="buttons">{controls?.(seat, number)}</span>
        </li>
      ))}
    </ul>
  );
}

/** A class at a glance. With `pick`, each table is a button. */
export function Tables({ overview, pick }: { overview: Overview; pick?(index: number): void }) {
  const Tile = pick ? "button" : "div";
  return (
    <div class="tables" role="group" aria-label="Tables">
      {overview.tables.map((table, index) => (
        <Tile
          key={index}
          class="tile"
          aria-current={pick && index === overview.table}
          onClick={() => pick?.(index)}
        >
          <span class="row">
            <b>Table {index + 1}</b>
            {table.stage !== "lobby" && <small>{stageOf(table)}</small>}
          </span>
          {table.seats.map((seat) => (
            <span class="row">
              <Who seat={seat} />
              {table.stage !== "lobby" && <small>{signed(seat.points)}</small>}
            </span>
          ))}
        </Tile>
      ))}
    </div>
  );
}

/** Everyone's points in all the matches, best first. */
export function Ranking({ overview }: { overview: Overview }) {
  const { standings = [] } = overview;
  return (
    <div class="ranking scroll" tabIndex={0}>
      <table aria-label="Standings of all tables">
        <thead>
          <tr>
            <th colSpan={2}>Standings</th>
            {isClass(overview) && <th>Table</th>}
            <th>Rounds</th>
            <th>Points</th>
          </tr>
        </thead>
        <tbody>
          {standings.map(({ name, table, rounds, points }) => (
            <tr>
              <td class="soft">
                {rounds > 0 && standings.findIndex((row) => row.points === points) + 1}
              </td>
              <th scope="row" class="name">
                {name}
              </th>
              {isClass(overview) && <td class="soft">{table + 1}</td>}
              <td class="soft">{rounds}</td>
              <td>{rounds ? signed(points) : "–"}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
