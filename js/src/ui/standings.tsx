import { useState } from "preact/hooks";
import { signed } from "../words";
import { Avatar } from "./felt/seat";
import { Pager, Pending, type Screen, type ScreenProps } from "./screen";
import { useAnswer } from "./table";

export const STANDINGS: Screen = {
  title: "Standings",
  Body: Standings,
  isOffered: ({ state }) => !state.setup && !state.lesson,
};

function Standings({ table }: ScreenProps) {
  // The first round of each page that was turned back from.
  const [turned, setTurned] = useState<number[]>([]);
  const before = turned.at(-1);
  const { rounds_ended } = table.shown;
  const answer = useAnswer(table, {
    type: "standings",
    rounds_ended,
    ...(before ? { before } : {}),
  });
  const { rounds = [], totals = [], presidencies = [] } = answer.data ?? {};
  const first = rounds[0]?.round ?? 1;
  const best = Math.max(...totals);
  return (
    <>
      <Pending answer={answer} />
      {(first > 1 || before) && (
        <Pager
          label={`Rounds ${first} to ${rounds.at(-1)?.round}`}
          noun="rounds"
          earlier={first > 1 ? () => setTurned([...turned, first]) : undefined}
          later={before ? () => setTurned(turned.slice(0, -1)) : undefined}
        />
      )}
      {answer.data && (
        <table class="standings">
          <thead>
            <tr>
              <th>Round</th>
              {table.shown.seats.map(({ name }, seat) => (
                <th scope="col">
                  <Avatar
                    seat={seat}
                    shown={table.shown}
                    crowned={rounds.length > 0 && totals[seat] === best}
                  />
                  <span class="name">{name}</span>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rounds.map(({ round, titles, tiers, points }) => (
              <tr key={round}>
                <th scope="row">{round}</th>
                {titles.map((title, seat) => (
                  <td>
                    <span class={`title tier-${tiers[seat]}`}>{title}</span>
                    <small>{signed(points[seat] ?? 0)}</small>
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
          <tfoot>
            <tr>
              <th scope="row">Total</th>
              {totals.map((total) => (
                <td class="total">{signed(total)}</td>
              ))}
            </tr>
            <tr>
              <th scope="row">Firsts</th>
              {presidencies.map((count) => (
                <td>{count}</td>
              ))}
            </tr>
          </tfoot>
        </table>
      )}
      {answer.data && !rounds.length && <p class="soft">No round has ended yet.</p>}
    </>
  );
}
