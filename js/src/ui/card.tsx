import { cardSvg } from "../art";
import { cardNames, cardSymbol, isRed, meaning, own, rankOf, suitOf, uniqueKeys } from "../cards";
import type { Card } from "../protocol";
import { classes } from "../words";

/** A card's picture, as wide as the CSS property `--card`. */
export function Face({ card }: { card: Card }) {
  const other = meaning(card);
  return (
    <span
      class={classes("face", other && isRed(other) && "as-red")}
      data-face={own(card)}
      data-as={other && `${rankOf(other)}\n${cardSymbol(suitOf(other))}`.trim()}
      dangerouslySetInnerHTML={{ __html: cardSvg(own(card)) }}
    />
  );
}

/** Overlapping cards that are only looked at. */
export function Cards({ cards, label = "" }: { cards: Card[]; label?: string }) {
  const keys = uniqueKeys(cards);
  return (
    <span class="cards" role="img" aria-label={label + cardNames(cards)}>
      {cards.map((card, n) => (
        <Face key={keys[n]} card={card} />
      ))}
    </span>
  );
}

/** A move within a line of text. No cards is a pass. */
export function Chips({ cards }: { cards: Card[] }) {
  return (
    <span class="chips" role="img" aria-label={cardNames(cards) || "a pass"}>
      {cards.map((card) => (
        <b class={isRed(card) ? "red" : ""}>{cardSymbol(card)}</b>
      ))}
      {!cards.length && <b>Pass</b>}
    </span>
  );
}
