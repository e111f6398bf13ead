/** The host's ways to start another match, and to keep those that were played. */
import { useState } from "preact/hooks";
import { saveFile } from "../../browser";
import type { HostsPart, Overview, RoomRequest } from "../../protocol";
import { Button } from "../../ui/button";
import type { Ask } from "../inbox";
import { Confirmation, isClass } from "./parts";

interface Props {
  overview: Overview;
  host: HostsPart;
  ask: Ask;
}

export function NewMatch({ overview, host, ask, close }: Props & { close(): void }) {
  const [game, setGame] = useState("");
  const { tables } = overview;
  const isUnfinished = tables.some(({ stage }) => stage !== "lobby" && stage !== "match_over");
  return (
    <Confirmation
      title={isClass(overview) ? "A new match at every table" : "A new match"}
      action="Deal"
      confirm={() => ask({ type: "new_match", ...(game && { game }) })}
      close={close}
    >
      <label>
        Game
        <select value={game} onChange={({ currentTarget }) => setGame(currentTarget.value)}>
          <option value="">The same again</option>
          {host.games.map(({ name, label }) => (
            <option value={name}>{label}</option>
          ))}
        </select>
      </label>
      <p>
        {isUnfinished && <b>A match is still being played, and will stop where it is. </b>}
        Everyone keeps their seat, and finished rounds stay in the standings.
      </p>
    </Confirmation>
  );
}

export async function download(ask: Ask, request: RoomRequest, name: string) {
  const text = await ask<string>(request);
  if (text) saveFile(`president-${name}`, text);
}

/** For the match on a table, or for an earlier one. */
export function SaveButtons({ ask, table, match }: { ask: Ask; table: number; match?: number }) {
  const button = (label: string, type: "replay" | "record", ending: string) => (
    <Button
      kind={!!match && "small"}
      label={label}
      name={match ? `${label}: match ${match}` : undefined}
      press={() => {
        const name = `table-${table + 1}${match ? `-match-${match}` : ""}.${ending}`;
        download(ask, { type, table, match }, name);
      }}
    />
  );
  return (
    <>
      {button("Save replay", "replay", "html")}
      {button("Save game", "record", "json")}
    </>
  );
}

export function EarlierMatches({ overview, host, ask }: Props) {
  if (!host.earlier.length) return null;
  return (
    <details>
      <summary>Earlier matches ({host.earlier.length})</summary>
      <ul class="seats">
        {host.earlier.map(({ number, game }) => (
          <li key={number}>
            <span class="name">Match {number}</span>
            <small>{game}</small>
            <span class="buttons">
              <SaveButtons ask={ask} table={overview.table} match={number} />
            </span>
          </li>
        ))}
      </ul>
    </details>
  );
}
