import { useRef, useState } from "preact/hooks";
import { Button } from "./button";
import { Pager } from "./screen";
import { type Table, useAnswer } from "./table";

/** A slider over the moves of the match, and the lines of play that were left. */
export function Timeline({ table }: { table: Table }) {
  const { at, length, result } = table.state;
  const { data } = useAnswer(table, { type: "timeline" });
  const [dragged, setDragged] = useState<number | null>(null);
  const wanted = useRef<number | null>(null);

  // The slider stops after each move, and once more at each later deal. So a round's end, which
  // comes after as many moves as the next deal, has a stop of its own.
  const starts = data?.rounds.slice(1).filter((start) => start <= length) ?? [];
  const deals = starts.map((start, n) => start + n + 1);
  const movesAt = (stop: number) => stop - deals.filter((deal) => deal <= stop).length;
  const here = at + starts.filter((start) => start < at || (start === at && !result)).length;
  const last = length + deals.length;

  /** One seek at a time, since a second would quote a stale revision. The last wish wins. */
  async function seek(to: number) {
    const underWay = wanted.current !== null;
    wanted.current = to;
    setDragged(to);
    if (underWay) return;
    for (let sent = -1; sent !== wanted.current; ) {
      sent = wanted.current;
      await table.act({ type: "seek", at: movesAt(sent), before_deal: !deals.includes(sent) });
    }
    wanted.current = null;
    setDragged(null);
  }

  const value = dragged ?? here;
  const label = deals.includes(value)
    ? `Deal of round ${deals.indexOf(value) + 2}`
    : `Move ${movesAt(value)} of ${length}`;
  const ends = deals.map((deal) => deal - 1);
  const earlierEnd = ends.filter((end) => end < value).at(-1);
  return (
    <div class="timeline">
      <Pager
        label={label}
        noun="move"
        earlier={value > 0 ? () => seek(value - 1) : undefined}
        later={value < last ? () => seek(value + 1) : undefined}
      />
      <input
        type="range"
        aria-label="Timeline"
        aria-valuetext={label}
        max={last}
        value={value}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
      />
      <div class="ticks">
        {ends.map((end) => (
          <i key={end} style={`left:${(100 * end) / last}%`} />
        ))}
      </div>
      {earlierEnd !== undefined && (
        <Button
          look="branch"
          label={`End of round ${ends.indexOf(earlierEnd) + 1}`}
          press={() => seek(earlierEnd)}
        />
      )}
      {value < last && <Button look="branch" label="Latest move" press={() => seek(last)} />}
      {data?.lines.map(({ line, label, length }) => (
        <Button
          key={line}
          look="branch"
          label={label}
          press={() => table.act({ type: "seek", at: length, line })}
        />
      ))}
    </div>
  );
}
