import { cardSvg } from "../art";
import {
  byRank,
  cardNames,
  cardSymbol,
  isRed,
  meaning,
  own,
  rankOf,
  suitOf,
  uniqueKeys,
} from "../cards";
import type { Card, Order } from "../protocol";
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

/** "Q♥", in the colour of its suit. */
export function CardText({ card }: { card: Card }) {
  return <b class={classes(isRed(card) && "red")}>{cardSymbol(card)}</b>;
}

/** A move within a line of text. No cards is a pass. */
export function Chips({ cards }: { cards: Card[] }) {
  return (
    <span class="chips" role="img" aria-label={cardNames(cards) || "a pass"}>
      {cards.map((card) => (
        <CardText card={card} />
      ))}
      {!cards.length && <b>Pass</b>}
    </span>
  );
}

/** Cards of one rank in little room: with their suits if those count, and otherwise their number. */
export function RankChip({ alike, order }: { alike: Card[]; order: Order }) {
  const suits = order.suited ? [...alike].sort(byRank(order)).map(suitOf).filter(Boolean) : [];
  return (
    <b>
      {cardSymbol(rankOf(alike[0] ?? ""))}
      {suits.map((suit) => (
        <CardText card={suit} />
      ))}
      {!suits.length && alike.length > 1 && <small>×{alike.length}</small>}
    </b>
  );
}

/** Many cards, with a chip for each rank. */
export function Tally({ label, cards, order }: { label: string; cards: Card[]; order: Order }) {
  const groups = order.ranks.map((rank) => cards.filter((card) => rankOf(card) === rank));
  const names = cardNames(order.suited ? groups.flat() : groups.flat().map(rankOf));
  return (
    <p class="chips tally" role="img" aria-label={`${label}: ${names || "none"}`}>
      <span>{cards.length ? label : `${label}: none`}</span>
      {groups.map((alike) => alike.length > 0 && <RankChip alike={alike} order={order} />)}
    </p>
  );
}
