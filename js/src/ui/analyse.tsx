import type { WeighedMove } from "../protocol";
import { signed } from "../words";
import { Chips } from "./card";
import { Pending, type Screen, type ScreenProps } from "./screen";
import { useAnswer } from "./table";

/** Stays open from turn to turn, and weighs the moves of each. */
export const ANALYSIS: Screen = {
  title: "Analysis",
  Body: Analyse,
  isOffered: ({ state }) => !state.setup,
  beside: true,
};

function Analyse(props: ScreenProps) {
  const { table } = props;
  if (!table.can("analyse") || table.playing)
    return <p class="soft">Your moves are weighed here when it is your turn.</p>;
  const { epoch, at, reveal } = table.state;
  // Open hands can give a proof, which must go again when they close.
  return <Moves key={`${epoch} ${at} ${reveal}`} {...props} />;
}

function Moves({ table, turn }: ScreenProps) {
  const answer = useAnswer(table, { type: "analyse" }, false);
  if (!answer.data) return <Pending answer={answer} label="Playing out each move…" />;
  const { moves, proof, note } = answer.data;
  const oneGame = moves.some(({ margins }) => !margins);
  return (
    <>
      {proof && <p class="proof">{proof}</p>}
      <table class="analysis">
        <thead>
          <tr>
            <th>Move</th>
            {proof && <th class="number">Sure of</th>}
            <th class="number">{oneGame ? "In one game" : "Points"}</th>
            {!oneGame && <th class="number">First place</th>}
          </tr>
        </thead>
        <tbody>
          {moves.map((move) => (
            <tr key={`${move.cards}`}>
              <td>
                <button
                  type="button"
                  title="Pick this move"
                  onClick={() => turn.suggest(move.cards)}
                >
                  <Chips cards={move.cards} />
                </button>
              </td>
              {move.sure !== null && (
                <td class="number">
                  <b>{signed(move.sure)}</b>
                </td>
              )}
              <Figures {...move} />
            </tr>
          ))}
        </tbody>
      </table>
      <small>{note}</small>
    </>
  );
}

function Figures({ points, president, margins }: WeighedMove) {
  if (!margins) return <td class="number">{signed(points)}</td>;
  const [ofPoints = 0, ofPresident = 0] = margins;
  return (
    <>
      <td class="number">
        <b>{signed(points, 2)}</b> <Margin size={ofPoints} decimals={2} />
      </td>
      <td class="number chance" style={`--share:${100 * president}%`}>
        {Math.round(100 * president)}% <Margin size={100 * ofPresident} decimals={0} />
      </td>
    </>
  );
}

/** Never rounded to nothing, which would look like a proof. */
function Margin({ size, decimals }: { size: number; decimals: number }) {
  return <small>±{Math.max(size, 10 ** -decimals).toFixed(decimals)}</small>;
}
