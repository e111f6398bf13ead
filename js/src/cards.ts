import type { Card, Order, Rank } from "./protocol";

const RANK_NAMES: Record<Rank, string> = { J: "jack", Q: "queen", K: "king", A: "ace" };
const JOKERS: Record<Card, string> = { JK: "Joker", RJ: "Red joker", JESTER: "Jester" };
const SUITS: Record<string, [symbol: string, name: string]> = {
  C: ["♣", "clubs"],
  D: ["♦", "diamonds"],
  H: ["♥", "hearts"],
  S: ["♠", "spades"],
};

/** The card itself, without what it stands for: "JK" for "JK=6H". */
export const own = (card: Card): Card => card.split("=")[0] ?? card;

/** What a wild card stands for, if it says. */
export const meaning = (card: Card): Card | Rank | undefined => card.split("=")[1];

/** "" for a card that has none. */
export const suitOf = (card: Card): string => /[CDHS]$/.exec(card)?.[0] ?? "";

export const rankOf = (card: Card): Rank => (suitOf(card) ? card.slice(0, -1) : card);

export const isRed = (card: Card): boolean => /[DH]$|^RJ$/.test(card);

export const byRank =
  ({ ranks, suits }: Order) =>
  (a: Card, b: Card): number =>
    ranks.indexOf(rankOf(a)) - ranks.indexOf(rankOf(b)) ||
    suits.indexOf(suitOf(a)) - suits.indexOf(suitOf(b));

/** Cards with no suit come last. */
export function bySuit(order: Order) {
  const place = (card: Card) => [...order.suits, ""].indexOf(suitOf(card));
  return (a: Card, b: Card): number => place(a) - place(b) || byRank(order)(a, b);
}

/** "queen of hearts", or "joker as 6 of hearts". It names a rank too. */
export function cardName(card: Card): string {
  const other = meaning(card);
  if (other) return `${cardName(own(card))} as ${cardName(other)}`;
  if (card === "back") return "hidden card";
  const rank = JOKERS[card]?.toLowerCase() ?? RANK_NAMES[rankOf(card)] ?? rankOf(card);
  const suit = SUITS[suitOf(card)];
  return suit ? `${rank} of ${suit[1]}` : rank;
}

export const cardNames = (cards: Card[]): string => cards.map(cardName).join(", ");

/** "Q♥", or "Joker as 6♥". */
export function cardSymbol(card: Card): string {
  const other = meaning(card);
  if (other) return `${cardSymbol(own(card))} as ${cardSymbol(other)}`;
  return JOKERS[card] ?? rankOf(card) + (SUITS[suitOf(card)]?.[0] ?? "");
}

/** The letters of the suits that a text such as "hearts and spades" names. */
export const suitsIn = (text: string): string[] =>
  Object.entries(SUITS).flatMap(([letter, [, name]]) => (text.includes(name) ? [letter] : []));

/** A key for each text that is its own even where two decks repeat a card. */
export const uniqueKeys = (texts: string[]): string[] =>
  texts.map((text, n) => `${text}/${texts.slice(0, n).filter((other) => other === text).length}`);

/** `cards` with one of each of `taken` removed. */
export function without(cards: Card[], taken: Card[]): Card[] {
  const left = [...cards];
  for (const card of taken.map(own)) {
    if (left.includes(card)) left.splice(left.indexOf(card), 1);
  }
  return left;
}
