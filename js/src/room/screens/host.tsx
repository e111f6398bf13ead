/** The host's panel: the links, the seats, and every table with no hand open. */
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { AboutSeat, HostsPart, Invitation, SeatSummary } from "../../protocol";
import { Button } from "../../ui/button";
import { Tool } from "../../ui/icon";
import { Refusal } from "../../ui/screen";
import { classes } from "../../words";
import { Asking } from "./asking";
import { download, EarlierMatches, NewMatch, SaveButtons } from "./matches";
import {
  Code,
  Confirmation,
  Heading,
  hasBegun,
  isClass,
  type ScreenProps,
  tableName,
} from "./parts";
import { Projector } from "./projector";
import { attendance, Ranking, Seats, stageOf, Tables } from "./seats";

/** By a table's stage, what moves it on. */
const NEXT = {
  lobby: "Start this table",
  playing: null,
  paused: "Go on",
  round_over: "Next round",
  match_over: "Play again",
};

interface Props extends ScreenProps {
  host: HostsPart;
  cardTable: ComponentChildren;
}

export function HostPanel(props: Props) {
  const { overview, ask, refusal, host, cardTable } = props;
  const [isProjected, setProjected] = useState(false);
  const [invited, setInvited] = useState<{ to: string; invitation: Invitation } | null>(null);
  const [isDealing, setDealing] = useState(false);
  // By name, so that the answer cannot hit somebody who has taken the seat since.
  const [unwanted, setUnwanted] = useState<string | null>(null);
  const { tables, table } = overview;
  const summary = tables[table];
  if (!summary) return null;
  const isUnderWay = hasBegun(overview);
  const start = !isUnderWay && (
    <Button kind="main" label="Start" press={() => ask({ type: "start" })} />
  );
  if (isProjected) {
    return (
      <Projection close={() => setProjected(false)} start={start}>
        <Asking guests={host.asking} ask={ask} />
        <Projector {...props} join={host.join} />
      </Projection>
    );
  }

  async function invite(seat: number) {
    const invitation = await ask<Invitation>({ type: "invite", table, seat });
    const to = isClass(overview) ? `Table ${table + 1}, seat ${seat + 1}` : `Seat ${seat + 1}`;
    if (invitation) setInvited({ to, invitation });
  }

  function remove(seat: number) {
    ask({ type: "free", table, seat });
    setInvited(null);
  }

  function controls({ status, player, name }: SeatSummary, seat: number) {
    if (status === "bot") return null;
    const button = (label: string, press: () => void) => (
      <Button kind="small" label={label} name={`${label}: ${name}`} press={press} />
    );
    const send = (type: AboutSeat["type"]) => ask({ type, table, seat });
    const isPlayed = player === "human" && summary?.stage !== "lobby";
    return (
      <>
        {isPlayed && button("Hand to bot", () => send("hand_to_bot"))}
        {player !== "human" && status !== "free" && button("Hand back", () => send("hand_back"))}
        {status !== "free" && button("Remove", () => setUnwanted(name))}
        {button("Link", () => invite(seat))}
      </>
    );
  }

  const unwantedSeat = summary.seats.findIndex(({ name }) => name === unwanted);
  const next = isUnderWay && NEXT[summary.stage];
  return (
    <div class="host-panel">
      <Heading title={overview.game}>
        <span class="soft">{attendance(overview)}</span>
        <Button label="Projector" press={() => setProjected(true)} />
        {isUnderWay && <Button label="New match" press={() => setDealing(true)} />}
        {start}
      </Heading>
      <Refusal text={refusal ?? (host.problems.join("\n") || null)} />
      <Asking guests={host.asking} ask={ask} />
      {isDealing && <NewMatch {...props} close={() => setDealing(false)} />}
      {unwantedSeat >= 0 && (
        <Confirmation
          title={`Remove ${unwanted}?`}
          action="Remove"
          confirm={() => remove(unwantedSeat)}
          close={() => setUnwanted(null)}
        >
          <p>Their link stops working. The rounds that they have played stay theirs.</p>
        </Confirmation>
      )}
      <div class="columns">
        <div class="box invitation">
          <Code invitation={invited?.invitation ?? host.join} />
          <div>
            <h3>
              {invited ? `${invited.to} only` : "Everyone joins here"}
              {invited && <Tool icon="close" label="Close" onClick={() => setInvited(null)} />}
            </h3>
            <Link href={(invited?.invitation ?? host.join).link} />
            <h3>Watch, with no hand</h3>
            <Link href={host.watch_link} />
          </div>
          <p class={classes("reach", host.is_local && "local")}>
            {host.reach}
            {host.is_local && " For phones, set the room's host to 0.0.0.0."}
          </p>
        </div>
        <div class="box">
          <h3>
            {tableName(overview, table)}
            <small>{isUnderWay ? stageOf(summary) : "Bots take the empty seats"}</small>
          </h3>
          <Seats table={summary} controls={controls} />
          <div class="buttons">
            {next && (
              <Button kind="main" label={next} press={() => ask({ type: "go_on", table })} />
            )}
            {summary.stage.endsWith("over") && <SaveButtons ask={ask} table={table} />}
          </div>
          <EarlierMatches {...props} />
        </div>
      </div>
      {isClass(overview) && (
        <Tables overview={overview} pick={(index) => ask({ type: "watch", table: index })} />
      )}
      {isUnderWay && (
        <div class="match">
          {cardTable}
          <div class="beside">
            <Ranking overview={overview} />
            <Button
              kind="small"
              label="Save standings (CSV)"
              press={() => download(ask, { type: "csv" }, "standings.csv")}
            />
          </div>
        </div>
      )}
    </div>
  );
}

function Link({ href }: { href: string }) {
  const [copied, setCopied] = useState("");
  // A page without TLS has no clipboard.
  const copy = () => navigator.clipboard.writeText(href).then(() => setCopied(href));
  return (
    <p class="link">
      <a href={href} target="_blank" rel="noreferrer">
        {href}
      </a>
      {navigator.clipboard && (
        <Button kind="small" label={copied === href ? "Copied" : "Copy"} press={copy} />
      )}
    </p>
  );
}

interface ProjectionProps {
  close(): void;
  start: ComponentChildren;
  children: ComponentChildren;
}

/** It fills the screen where the browser allows that, and otherwise stays in its place. */
function Projection({ close, start, children }: ProjectionProps) {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    element.current?.addEventListener(
      "fullscreenchange",
      () => document.fullscreenElement || close(),
    );
    element.current?.requestFullscreen?.().catch(() => {});
  }, []);
  return (
    <div ref={element} class="projection">
      {children}
      <div class="buttons">
        <Button label="Back to the panel" press={close} />
        {start}
      </div>
    </div>
  );
}
