import { useEffect, useRef, useState } from "preact/hooks";
import type { ReviewedChoice } from "../protocol";
import { classes, counted, signed } from "../words";
import { Button } from "./button";
import { Cards, Chips } from "./card";
import { Pager, type Screen } from "./screen";
import { answerIn, type Table } from "./table";

/** How many of a round's mistakes are marked as its costliest. */
const COSTLIEST = 3;

interface Progress {
  choices: ReviewedChoice[];
  total?: number;
  refusal?: string;
}

/** Asks for the viewer's choices one by one, so that each shows as soon as it is judged. */
function useReview(table: Table): Progress {
  const [progress, setProgress] = useState<Progress>({ choices: [] });
  const { choices, total = 1 } = progress;
  const index = choices.length;
  useEffect(() => {
    if (index >= total) return;
    table.send({ type: "review", index }).then((reply) => {
      const { data, refusal } = answerIn<"review">(reply);
      if (data?.choice) setProgress({ choices: [...choices, data.choice], total: data.total });
      else setProgress({ choices, total: index, refusal });
    });
  }, [index]);
  return progress;
}

export const REVIEW: Screen = {
  title: "Review",
  Body: ({ table }) => <Review key={table.state.epoch} table={table} />,
  isOffered: (table) => table.can("review"),
};

function Review({ table }: { table: Table }) {
  const { choices, total, refusal } = useReview(table);
  const [chosen, setChosen] = useState<number | null>(null);
  const done = choices.length === total;
  const mistakes = choices.filter(({ better }) => better).sort((a, b) => b.cost - a.cost);
  const costliest = mistakes.slice(0, COSTLIEST);
  const index = chosen ?? (done && mistakes[0] ? choices.indexOf(mistakes[0]) : 0);
  const choice = choices[index];

  const row = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // Not scrollIntoView, which would scroll the notebook too.
    const list = row.current;
    const button = list?.children[index];
    if (!list || !button) return;
    const [outer, inner] = [list.getBoundingClientRect(), button.getBoundingClientRect()];
    list.scrollLeft += (inner.left + inner.right - outer.left - outer.right) / 2;
  }, [index]);

  function summary() {
    if (!done) return `Judging your choices: ${choices.length} of ${total ?? "…"}`;
    if (!total) return "You had no choice to make in this round.";
    const found = mistakes.length
      ? `a clearly better move for ${mistakes.length}`
      : "no clear mistake";
    const unjudged = choices.filter(({ grade }) => grade === "not judged").length;
    if (unjudged === total) return `${counted(total, "choice")}, not judged.`;
    const gap = unjudged ? ` ${counted(unjudged, "choice")} could not be judged.` : "";
    return `${counted(total, "choice")}, and ${found}.${gap}`;
  }

  async function tryAgain({ at }: ReviewedChoice) {
    await table.act({ type: "seek", at });
    table.open(null);
  }

  return (
    <>
      <p class={refusal ? "refusal" : "summary"} role="status">
        {refusal ?? summary()}
      </p>
      {!done && <progress aria-label="Review" max={total} value={choices.length} />}
      <div ref={row} class="choices">
        {choices.map((each, n) => (
          <button
            key={each.at}
            type="button"
            class={classes(each.better && "mistake", costliest.includes(each) && "costly")}
            aria-current={n === index}
            onClick={() => setChosen(n)}
          >
            <Chips cards={each.played} />
            <small>{each.better ? signed(-each.cost, 2) : each.grade}</small>
          </button>
        ))}
      </div>
      {choice && (
        <div class="verdict">
          <Pager
            label={`Choice ${index + 1} of ${total}`}
            noun="choice"
            earlier={index > 0 ? () => setChosen(index - 1) : undefined}
            later={index < choices.length - 1 ? () => setChosen(index + 1) : undefined}
          />
          <div class="scene">
            <Exhibit label="Your hand" cards={choice.hand} none="" />
            <Exhibit label="Pile" cards={choice.pile} none="Empty" />
            <Exhibit label="Your move" cards={choice.played} none="Pass" />
            {choice.better && <Exhibit label="Better" cards={choice.better} none="Pass" />}
          </div>
          <div class="buttons">
            <p aria-live="polite">{choice.text}</p>
            <Button kind="main" label="Try again" press={() => tryAgain(choice)} />
          </div>
        </div>
      )}
    </>
  );
}

function Exhibit({ label, cards, none }: { label: string; cards: string[]; none: string }) {
  return (
    <p>
      <small>{label}</small>
      {cards.length ? <Cards cards={cards} /> : <span class="none">{none}</span>}
    </p>
  );
}
