import { Button } from "../button";
import { Refusal, type Screen, type ScreenProps } from "../screen";
import { Confirm } from "./confirm";
import { fromNow } from "./dates";

export const UNFINISHED: Screen = {
  title: "Unfinished matches",
  Body: UnfinishedMatches,
  isOffered: ({ state }) => !!state.setup,
};

function UnfinishedMatches({ table }: ScreenProps) {
  const matches = table.state.setup?.unfinished ?? [];
  return (
    <>
      <Refusal text={table.note} />
      {!matches.length && <p class="soft">No match is waiting.</p>}
      <ul class="unfinished">
        {matches.map(({ key, heading, opponents, time, needs }) => (
          <li key={key}>
            <p>
              <b>{heading}</b>
              <small>
                {[opponents && `Against ${opponents}`, time && fromNow(time)]
                  .filter(Boolean)
                  .join(" · ")}
              </small>
              {needs && <small class="needs">{needs}</small>}
            </p>
            <Confirm
              label="Discard"
              question="Discard for good?"
              confirmed={() => table.act({ type: "discard", key })}
            />
            <Button
              label="Continue"
              name={`Continue ${heading}`}
              disabled={!!needs}
              press={() => table.act({ type: "resume", key })}
            />
          </li>
        ))}
      </ul>
    </>
  );
}
