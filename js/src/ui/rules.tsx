import type { Options } from "../protocol";
import { Pending, Sheet } from "./panel";
import { type Table, useAnswer } from "./table";

const KEYS = [
  ["← →", "Walk the cards that you can play or give."],
  ["↑ ↓", "Walk the plays that have that card, such as a pair or a run."],
  ["Space", "Pick or drop a card."],
  ["Enter", "Play, give or go on."],
  ["X", "Pass."],
  ["S", "Sort by rank or by suit, where suits matter."],
  ["W", "Change what a wild card stands for."],
];

interface Props {
  table: Table;
  /** The start screen's choices, while it is up. */
  options?: Options;
  close(): void;
}

export function Rules({ table, options, close }: Props) {
  const answer = useAnswer(table, options ? { type: "rules", options } : { type: "rules" });
  return (
    <Sheet title="Rules" close={close}>
      <Pending answer={answer} />
      <div class="rules">
        {answer.data?.map(({ heading, items }) => (
          <div key={heading}>
            <h4>{heading}</h4>
            <ul>
              {items.map((item) => (
                <li>{item}</li>
              ))}
            </ul>
          </div>
        ))}
        <div>
          <h4>Keys</h4>
          <dl>
            {KEYS.map(([key, effect]) => (
              <>
                <dt>
                  <kbd>{key}</kbd>
                </dt>
                <dd>{effect}</dd>
              </>
            ))}
          </dl>
        </div>
      </div>
    </Sheet>
  );
}
