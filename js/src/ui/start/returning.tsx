import type { Setup } from "../../protocol";
import { Button } from "../button";
import { UNFINISHED } from "../record/unfinished";
import type { Table } from "../table";

interface Props {
  table: Table;
  setup: Setup;
}

/** What is waiting for someone who has played before. A newcomer sees none of it. */
export function Returning({ table, setup: { resume, unfinished, mistakes_due } }: Props) {
  const replaced = unfinished.find((match) => match.next_to_go);
  return (
    <>
      {mistakes_due > 0 && (
        <p class="between">
          <small>Review marked {mistakes_due} of your moves.</small>
          <Button
            look="link"
            label="Practise my mistakes"
            press={() => table.act({ type: "practise" })}
          />
        </p>
      )}
      {unfinished.length > 0 && (
        <p class="between">
          <small>
            {resume ?? "A match needs your own code"}
            {replaced && `. A new deal replaces an older one: ${replaced.heading}.`}
          </small>
          <Button
            look="link"
            label={`${unfinished.length} unfinished`}
            press={() => table.open(UNFINISHED)}
          />
        </p>
      )}
    </>
  );
}
