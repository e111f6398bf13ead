import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Switch } from "./fields";
import { Aside, Pager, Pending } from "./panel";
import { answerIn, type Panel, type Table, useAnswer } from "./table";

const PACES = { Slow: 1.4, Steady: 0.8, Brisk: 0.4, Instant: 0 };

interface Props {
  table: Table;
  open(panel: Panel): void;
  close(): void;
}

export function Study({ table, open, close }: Props) {
  const { state } = table;
  const toggle = (name: "reveal" | "autoplay" | "auto_pass", label: string) => (
    <Switch
      label={label}
      on={state[name]}
      set={(value) => table.act({ type: "set", name, value })}
    />
  );
  const paces = Object.entries(PACES);
  if (!paces.some(([, pace]) => pace === state.pace)) paces.push([`${state.pace} s`, state.pace]);
  return (
    <Aside title="Study" close={close}>
      <Timeline table={table} />
      {toggle("reveal", "Open hands")}
      {!table.watching && toggle("autoplay", "Bots move without Step")}
      {!table.watching && toggle("auto_pass", "Automatic pass")}
      <label class="field">
        <span class="caption">Pace</span>
        <select
          value={state.pace}
          onChange={({ currentTarget }) =>
            table.act({ type: "set", name: "pace", value: Number(currentTarget.value) })
          }
        >
          {paces.map(([label, pace]) => (
            <option key={label} value={pace}>
              {label}
            </option>
          ))}
        </select>
      </label>
      <Tools key={state.revision} table={table} analyse={() => open("analyse")} />
      <Log table={table} />
    </Aside>
  );
}

function Timeline({ table }: { table: Table }) {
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
        <button type="button" class="branch" onClick={() => seek(earlierEnd)}>
          End of round {ends.indexOf(earlierEnd) + 1}
        </button>
      )}
      {value < last && (
        <button type="button" class="branch" onClick={() => seek(last)}>
          Latest move
        </button>
      )}
      {data?.lines.map(({ line, label, length }) => (
        <button
          key={line}
          type="button"
          class="branch"
          onClick={() => table.act({ type: "seek", at: length, line })}
        >
          {label}
        </button>
      ))}
    </div>
  );
}

function Tools({ table, analyse }: { table: Table; analyse(): void }) {
  const [copy, setCopy] = useState<{ code?: string; outcome?: string }>({});
  async function copyCode() {
    const answer = table.send({ type: "code" }).then((reply) => answerIn<"code">(reply));
    let outcome = "Copied. Paste it into a cell to get this game as “copied”.";
    try {
      // Safari allows a copy only during the click, so the text follows as a promise.
      const text = answer.then(({ data }) =>
        data ? new Blob([data], { type: "text/plain" }) : Promise.reject(),
      );
      // A refusal is told below, also where the clipboard fails first and never asks for the text.
      text.catch(() => {});
      await navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
    } catch {
      // Sandboxed frames and plain http have no clipboard.
      outcome = "Copy this into a cell to get this game as “copied”.";
    }
    const { data: code, refusal } = await answer;
    setCopy(code ? { code, outcome } : { outcome: refusal });
  }
  return (
    <>
      <div class="buttons">
        {!table.watching && (
          <button type="button" class="button" disabled={!table.can("analyse")} onClick={analyse}>
            Analyse
          </button>
        )}
        <button type="button" class="button" onClick={copyCode}>
          Copy as Python
        </button>
      </div>
      <small role="status">{copy.outcome}</small>
      {copy.code && (
        <textarea
          readOnly
          rows={5}
          aria-label="Python for this position"
          value={copy.code}
          onFocus={(event) => event.currentTarget.select()}
        />
      )}
    </>
  );
}

function Log({ table }: { table: Table }) {
  const [back, setBack] = useState<{ round: number; latest: number } | null>(null);
  const answer = useAnswer(table, back ? { type: "log", round: back.round } : { type: "log" });
  useLayoutEffect(() => setBack(null), [table.state.epoch]);
  if (!answer.data) return <Pending answer={answer} />;
  const { round, lines } = answer.data;
  const latest = back?.latest ?? round;
  const turnTo = (to: number) => () => setBack(to < latest ? { round: to, latest } : null);
  // The log keeps behind the felt, so as not to give away what is about to be shown.
  const told = lines.slice(0, Math.max(lines.length - (back ? 0 : (table.shown.ahead ?? 0)), 0));
  return (
    <>
      <Pager
        label={`Log of round ${round}`}
        noun="round"
        earlier={round > 1 ? turnTo(round - 1) : undefined}
        later={round < latest ? turnTo(round + 1) : undefined}
      />
      <ol class="log" aria-label="Log, latest first" reversed>
        {told.reverse().map(({ seat, text }) => (
          <li class={seat === table.state.viewer && !table.watching ? "own" : ""}>{text}</li>
        ))}
      </ol>
    </>
  );
}
