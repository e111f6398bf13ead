import { meaning } from "../../cards";
import type { IconName } from "../../icons";
import type { Offer } from "../../protocol";
import { classes } from "../../words";
import { CardText } from "../card";
import { Icon } from "../icon";
import type { TurnProps } from "../turn";
import { Ranks } from "./moves";
import { Report } from "./report";

const SKIP = matchMedia("(pointer: coarse)").matches ? "Tap" : "Click or press a key";

/** The words above the hand: what happened, what is wanted, and what the picked cards make. */
export function Prompt({ table, turn }: TurnProps) {
  const { shown, playing, note } = table;
  const { selection, sorting, chance } = turn;
  const { play, readings = [] } = selection ?? {};
  const isOpen = !!selection?.picked.length && !selection.choice.give;
  const seconds = shown.remote?.seconds;
  const hasBell = chance.isSilent || shown.choice?.fleeting;
  return (
    <div class={classes("line", (sorting || hasBell) && "with-tools")}>
      {readings.length < 2 && <p class="said">{shown.said}</p>}
      <div role="status">
        {note && !shown.lesson && <p class="note">{note}</p>}
        {isOpen && <p class="picked">{play?.name ?? "not a play yet"}</p>}
      </div>
      {readings.length > 1 && (
        <div class="readings" role="group" aria-label="Wild cards stand for" aria-keyshortcuts="W">
          {readings.map((reading) => (
            <Reading reading={reading} isChosen={reading === play} choose={turn.read} />
          ))}
        </div>
      )}
      {!isOpen && (
        <p class={classes("prompt", shown.choice && !shown.choice.fleeting && "yours")}>
          {playing ? <small>{SKIP} to skip ahead</small> : shown.prompt}
        </p>
      )}
      {!!seconds && !playing && (
        <i
          key={`${shown.epoch} ${shown.at} ${shown.prompt}`}
          class="fuse"
          style={`--time:${seconds}s`}
        />
      )}
      {shown.awaited !== undefined && <Report table={table} awaited={shown.awaited} />}
      <Ranks table={table} turn={turn} />
      {sorting && (
        <CornerButton
          icon="sort"
          label={sorting.isBySuit ? "Sort by rank" : "Sort by suit"}
          caption={sorting.isBySuit ? "Rank" : "Suit"}
          press={sorting.sort}
        />
      )}
      {hasBell && (
        <CornerButton
          icon={chance.isSilent ? "bell" : "silent"}
          label={chance.isSilent ? "Offer to cut in again" : "Keep these cards, and stop offering"}
          caption={chance.isSilent ? "Offer" : "Keep"}
          press={() => chance.silence(!chance.isSilent)}
        />
      )}
    </div>
  );
}

interface ReadingProps {
  reading: Offer;
  isChosen: boolean;
  choose(reading: Offer): void;
}

function Reading({ reading, isChosen, choose }: ReadingProps) {
  const cards = reading.cards.flatMap((card) => meaning(card) ?? []);
  return (
    <button
      type="button"
      title={reading.name}
      aria-pressed={isChosen}
      onClick={() => choose(reading)}
    >
      {cards.length ? "as" : reading.name}
      {cards.map((card) => (
        <>
          {" "}
          <CardText card={card} />
        </>
      ))}
    </button>
  );
}

interface CornerButtonProps {
  icon: IconName;
  label: string;
  caption: string;
  press(): void;
}

function CornerButton({ icon, label, caption, press }: CornerButtonProps) {
  return (
    <button
      type="button"
      class={`corner ${icon}`}
      aria-label={label}
      title={label}
      onClick={(event) => {
        // A click on the felt would skip ahead.
        event.stopPropagation();
        press();
      }}
    >
      <Icon name={icon} />
      {caption}
    </button>
  );
}
