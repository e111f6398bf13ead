import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { focusOn } from "../focus";
import type { Host } from "../host";
import { controlTakes, isOurs, scrollsPanel } from "../keys";
import { NARROW, SHORT } from "../layout";
import { classes } from "../words";
import { Analyse } from "./analyse";
import { Bar } from "./bar";
import { Felt } from "./felt/felt";
import { useSize } from "./felt/fit";
import { Lesson } from "./lesson";
import { History } from "./record/history";
import { UnfinishedMatches } from "./record/unfinished";
import { Review } from "./review";
import { Rules } from "./rules";
import { Standings } from "./standings";
import { useChoices } from "./start/choices";
import { Start } from "./start/start";
import { Study } from "./study";
import { type Panel, type Table, useTable } from "./table";
import { useTurn } from "./turn";

function isOffered(panel: Panel | null, table: Table): boolean {
  if (panel === "review" || panel === "history") return table.can(panel);
  return panel === "rules" || (panel === "unfinished") === !!table.state.setup;
}

export function App({ host }: { host: Host }) {
  const root = useRef<HTMLElement>(null);
  const turn = useTurn(useTable(host), root);
  const { table } = turn.chance;
  const [opened, setOpened] = useState<Panel | null>(null);
  const { state, shown, notice } = table;
  const { setup } = state;
  const choices = useChoices(setup);
  const { width, height } = useSize(root);
  const isShort = height < SHORT && width > height;

  const offered = isOffered(opened, table);
  const panel = offered ? opened : null;
  const aside = panel === "study" || panel === "analyse";
  const sheet = !!panel && !aside;
  const open = (next: Panel) => (next === panel ? close() : setOpened(next));
  const find = (selector: string) => root.current?.querySelector<HTMLElement>(selector);

  /** The keys go back to the game, so that Enter does not open the panel again. */
  function close() {
    setOpened(null);
    focusOn(root.current);
  }

  useLayoutEffect(() => {
    if (!offered) setOpened(null);
  }, [offered]);

  function onKeyDown(event: KeyboardEvent) {
    if (event.key === "Escape" && panel) {
      event.stopPropagation();
      close();
    }
    const first = !sheet && event.target === root.current && find("[data-tab]:enabled");
    if (event.key === "Tab" && !event.shiftKey && first) {
      event.preventDefault();
      focusOn(first);
    }
    if (!isOurs(event)) return;
    event.stopPropagation();
    if (table.resting && /^(Enter| )$/.test(event.key)) return event.preventDefault();
    const text = find(".sheet .scroll") ?? find(":is(.aside,.options,.result) .scroll");
    if (controlTakes(event) || scrollsPanel(event, text) || sheet) return;
    if (/^(Arrow.*|Enter| |x)$/i.test(event.key)) event.preventDefault();
    // As in a form, Enter on one of the start screen's choices sends them.
    const isChoice = (event.target as Element).matches(".start input");
    const main = find(isChoice ? "[data-deal]" : "[data-enter]:enabled");
    if (table.playing) table.skip();
    else if (event.key === "Enter" && main && !turn.selection?.picked.length) {
      if (!event.repeat) main.click();
    } else if (!setup) turn.press(event);
  }

  return (
    <section
      ref={root}
      class={classes("table", isShort && "short", (isShort || width < NARROW) && "tight")}
      aria-label="President table"
      tabIndex={0}
      data-revision={state.revision}
      data-playing={table.playing ? "" : undefined}
      data-resting={table.resting ? "" : undefined}
      style={`--beat:${Math.min(Math.max(state.pace * 0.6, 0.15), 0.42)}s`}
      onKeyDown={onKeyDown}
      onKeyUp={(event) => isOurs(event) && event.stopPropagation()}
    >
      <Bar table={table} panel={panel} open={open} hint={turn.hint} />
      <div class="stage">
        <div class={classes("board", aside && "studying")} inert={sheet}>
          {setup ? (
            <Start table={table} setup={setup} choices={choices} open={open} />
          ) : (
            <>
              {panel === "study" && <Study table={table} open={open} close={close} />}
              {panel === "analyse" && <Analyse table={table} turn={turn} close={close} />}
              {shown.lesson && !aside && <Lesson table={table} lesson={shown.lesson} turn={turn} />}
              <Felt
                table={table}
                turn={turn}
                open={open}
                compact={aside || !!shown.lesson}
                isShort={isShort}
              />
            </>
          )}
        </div>
        {panel === "rules" && (
          <Rules table={table} options={setup ? choices.options : undefined} close={close} />
        )}
        {panel === "standings" && <Standings table={table} close={close} />}
        {panel === "review" && <Review key={state.epoch} table={table} close={close} />}
        {panel === "history" && <History table={table} open={open} close={close} />}
        {panel === "unfinished" && setup && (
          <UnfinishedMatches table={table} matches={setup.unfinished} close={close} />
        )}
        <div class="alerts" role="alert">
          {notice && <p class="notice">{notice}</p>}
          {state.error && (
            <p class="notice error scroll" tabIndex={0}>
              {state.error}
            </p>
          )}
        </div>
      </div>
      <p class="unseen" role="status">
        {!setup &&
          [
            table.news.trim() || shown.said,
            shown.result?.headline,
            shown.cover ?? shown.prompt,
          ].join(" ")}
      </p>
    </section>
  );
}
