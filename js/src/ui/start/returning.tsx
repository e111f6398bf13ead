import type { Setup } from "../../protocol";
import type { Panel, Table } from "../table";

interface Props {
  table: Table;
  setup: Setup;
  open(panel: Panel): void;
}

/** What is waiting for someone who has played before. A newcomer sees none of it. */
export function Returning({ table, setup: { resume, unfinished, mistakes_due }, open }: Props) {
  const replaced = unfinished.find((match) => match.next_to_go);
  return (
    <>
      {mistakes_due > 0 && (
        <p class="between">
          <small>Review marked {mistakes_due} of your moves.</small>
          <button type="button" class="link" onClick={() => table.act({ type: "practise" })}>
            Practise my mistakes
          </button>
        </p>
      )}
      {unfinished.length > 0 && (
        <p class="between">
          <small>
            {resume ?? "A match needs your own code"}
            {replaced && `. A new deal replaces an older one: ${replaced.heading}.`}
          </small>
          <button type="button" class="link" onClick={() => open("unfinished")}>
            {unfinished.length} unfinished
          </button>
        </p>
      )}
    </>
  );
}
