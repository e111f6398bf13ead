import { useState } from "preact/hooks";
import type { FinishedMatch } from "../../protocol";
import { counted, ordinal, signed } from "../../words";
import { Button } from "../button";
import { Icon } from "../icon";
import { REVIEW } from "../review";
import { Pager, Pending, type Screen } from "../screen";
import { STUDY } from "../study";
import { type Table, useAnswer } from "../table";
import { fromNow } from "./dates";
import { RatingChange } from "./rating";

const PAGE = 20;
/** For each field that the list can be filtered by: its label, and the words for no filter. */
const FILTERS = {
  game: ["Game", "All games"],
  opponents: ["Opponents", "Anyone"],
  result: ["Result", "Any result"],
} as const;
type Filter = keyof typeof FILTERS;

const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export function Matches({ table, matches }: { table: Table; matches: FinishedMatch[] }) {
  const [wanted, setWanted] = useState<Partial<Record<Filter, string>>>({});
  const [first, setFirst] = useState(0);
  const [opened, setOpened] = useState<string | null>(null);
  if (!matches.length) {
    return <p class="box soft">Each match that you finish is kept here, to replay and review.</p>;
  }
  const filters = Object.keys(FILTERS) as Filter[];
  const found = matches.filter((match) =>
    filters.every((f) => !wanted[f] || wanted[f] === match[f]),
  );
  const won = found.filter(({ result }) => result === "won").length;
  const last = Math.min(first + PAGE, found.length);
  return (
    <>
      <div class="filters">
        {filters.map((filter) => (
          <select
            key={filter}
            aria-label={FILTERS[filter][0]}
            value={wanted[filter] ?? ""}
            onChange={({ currentTarget }) => {
              setWanted({ ...wanted, [filter]: currentTarget.value });
              setFirst(0);
            }}
          >
            <option value="">{FILTERS[filter][1]}</option>
            {[...new Set(matches.map((match) => match[filter]))].sort().map((value) => (
              <option key={value} value={value}>
                {filter === "result" ? capitalised(value) : value}
              </option>
            ))}
          </select>
        ))}
      </div>
      <h4 aria-live="polite">
        {found.length} {found.length === 1 ? "match" : "matches"} · {won} won
      </h4>
      <ul class="matches">
        {found.slice(first, last).map((match) => (
          <li key={match.key}>
            <button
              type="button"
              aria-expanded={opened === match.key}
              onClick={() => setOpened(opened === match.key ? null : match.key)}
            >
              <Summary match={match} />
            </button>
            {opened === match.key && <Rounds table={table} match={match.key} />}
          </li>
        ))}
      </ul>
      {found.length > PAGE && (
        <Pager
          label={`${first + 1} to ${last}`}
          noun="page"
          earlier={first > 0 ? () => setFirst(first - PAGE) : undefined}
          later={last < found.length ? () => setFirst(last) : undefined}
        />
      )}
    </>
  );
}

function Summary({ match }: { match: FinishedMatch }) {
  const { game, opponents, players, rounds, result, place, points, unaided, time } = match;
  const outcome = { won: "Won", lost: ordinal(place) }[result] ?? "Shared";
  return (
    <>
      <span class={`outcome ${result}`}>{outcome}</span>
      <span class="about">
        <span class="name">
          <b>{game}</b> against {opponents}
        </span>
        <small>
          {players} players · {counted(rounds, "round")}
          {!unaided && " · aided"}
        </small>
      </span>
      <span class="number">
        <b>{signed(points)}</b>
        <small>{fromNow(time)}</small>
      </span>
      <Icon name="right" />
    </>
  );
}

function Rounds({ table, match }: { table: Table; match: string }) {
  const answer = useAnswer(table, { type: "rounds", key: match }, false);
  if (!answer.data) return <Pending answer={answer} />;
  const opens = (label: string, round: number, screen: Screen) => (
    <Button
      look="link"
      label={label}
      name={`${label} round ${round}`}
      press={async () => {
        const reply = await table.act({
          type: "replay",
          key: match,
          round,
          at_end: screen === REVIEW,
        });
        if (reply.status === "ok") table.open(screen);
      }}
    />
  );
  return (
    <ol class="rounds">
      {answer.data.rounds.map(({ round, title, tier, points, rated }) => (
        <li key={round}>
          <small>{round}</small>
          <span>
            <span class={`title tier-${tier}`}>{title}</span> {signed(points)}
          </span>
          {rated && (
            <small>
              {rated.rating} <RatingChange rated={rated} />
            </small>
          )}
          {opens("Replay", round, STUDY)}
          {answer.data?.can_review && opens("Review", round, REVIEW)}
        </li>
      ))}
    </ol>
  );
}
