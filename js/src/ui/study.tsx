import { useLayoutEffect, useState } from "preact/hooks";
import type { ChangeSetting } from "../protocol";
import { ANALYSIS } from "./analyse";
import { Button } from "./button";
import { Switch } from "./fields";
import { ODDS } from "./odds";
import { Pager, Pending, type Screen, type ScreenProps } from "./screen";
import { answerIn, type Table, useAnswer } from "./table";
import { Timeline } from "./timeline";

const PACES = { Slow: 1.4, Steady: 0.8, Brisk: 0.4, Instant: 0 };

export const STUDY: Screen = {
  title: "Study",
  Body: Study,
  isOffered: ({ state, watching }) =>
    !(state.setup || state.lesson || state.remote) && (!watching || !!state.only_watches),
  beside: true,
};

function Study({ table }: ScreenProps) {
  const { state } = table;
  const toggle = (name: Exclude<ChangeSetting["name"], "pace">, label: string) => (
    <Switch
      label={label}
      on={!!state[name]}
      set={(value) => table.act({ type: "set", name, value })}
    />
  );
  const paces = Object.entries(PACES);
  if (!paces.some(([, pace]) => pace === state.pace)) paces.push([`${state.pace} s`, state.pace]);
  return (
    <>
      <Timeline table={table} />
      {toggle("reveal", "Open hands")}
      {toggle("show_played", "Cards played")}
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
      <Tools key={state.revision} table={table} />
      <Log table={table} />
    </>
  );
}

function Tools({ table }: { table: Table }) {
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
          <>
            <Button
              label="Analyse"
              disabled={!table.can("analyse")}
              press={() => table.open(ANALYSIS)}
            />
            <Button label="Odds" disabled={!table.can("odds")} press={() => table.open(ODDS)} />
          </>
        )}
        <Button label="Copy as Python" press={copyCode} />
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
