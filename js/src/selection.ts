/** How taps and keys pick cards among the legal plays. Cards are given as indices into the hand. */
import { rankOf } from "./cards";
import type { Card, Choice } from "./protocol";

/** As Python lists it: each entry is a card, or a rank that any of its cards may stand for. */
type Play = Choice["plays"][number];

export interface Selection {
  /** The cards that the player chose, one by one. */
  tapped: number[];
  /** Those, and the cards that the table added to make a play of them. */
  picked: number[];
}

export const exactly = (cards: number[]): Selection => ({ tapped: cards, picked: cards });

const standsFor = (card: Card | undefined, entry: string) =>
  card !== undefined && (card === entry || rankOf(card) === entry);

/** Where `wanted` stand in the hand, looking at the indices in `preferred` first. */
export function locate(wanted: Play, hand: Card[], preferred: number[] = []): number[] {
  const order = [...preferred, ...hand.keys()];
  const found: number[] = [];
  for (const entry of wanted) {
    const index = order.find((n) => standsFor(hand[n], entry) && !found.includes(n));
    if (index !== undefined) found.push(index);
  }
  return found;
}

function holds(play: Play, hand: Card[], cards: number[]): boolean {
  const found = locate(play, hand, cards);
  return cards.every((n) => found.includes(n));
}

export const isPlayable = (choice: Choice, card: Card): boolean =>
  choice.give > 0 || choice.plays.some((play) => play.some((entry) => standsFor(card, entry)));

export function isLegal(choice: Choice, hand: Card[], picked: number[]): boolean {
  if (choice.give) return picked.length === choice.give;
  return choice.plays.some((play) => play.length === picked.length && holds(play, hand, picked));
}

/**
 * A tap chooses a playable card, or drops it if it was tapped before. The table fills the choice up
 * to the smallest play that holds it. A tap on a card that was only filled in chooses it too, so
 * tapping each card of a play always ends with just that play.
 */
export function tap(choice: Choice, hand: Card[], last: Selection, index: number): Selection {
  if (last.tapped.includes(index)) return exactly(last.tapped.filter((n) => n !== index));
  const more = [...last.tapped, index];
  if (choice.give) return exactly(more.slice(-choice.give));
  const plays = [...choice.plays].sort(bySize);
  // A card that goes with none of the others starts afresh.
  for (const tapped of [more, [index]]) {
    const play = plays.find((other) => holds(other, hand, tapped));
    if (play) return { tapped, picked: locate(play, hand, [...tapped, ...last.picked]) };
  }
  return last;
}

/** The smallest play of the next legal rank to the right (1) or left (-1), going round. */
export function walk(choice: Choice, hand: Card[], picked: number[], step: number): number[] {
  const ranks = [...new Set(hand.map(rankOf))].filter((rank) => playsOf(choice, hand, rank).length);
  const from = picked.length ? ranks.indexOf(firstRank(hand, picked)) : -1;
  return playsOf(choice, hand, ranks[around(from, step, ranks.length)])[0] ?? [];
}

/** The next larger (1) or smaller (-1) play of the picked rank. */
export function resize(choice: Choice, hand: Card[], picked: number[], step: number): number[] {
  if (!picked.length) return walk(choice, hand, picked, 1);
  const plays = playsOf(choice, hand, firstRank(hand, picked), picked);
  const beyond = plays.filter((play) => (play.length - picked.length) * step > 0);
  const size = beyond.at(step > 0 ? 0 : -1)?.length;
  return beyond.find((play) => play.length === size) ?? picked;
}

/** One step round a ring of `size` places. From -1, the step enters at the near end. */
export const around = (from: number, step: number, size: number): number =>
  from < 0 && step < 0 ? size - 1 : (from + step + size) % size;

/** The rank by which the arrows find a play: that of its leftmost card. */
const firstRank = (hand: Card[], cards: number[]) => rankOf(hand[Math.min(...cards)] ?? "");

function playsOf(choice: Choice, hand: Card[], rank?: string, preferred?: number[]): number[][] {
  return [...choice.plays]
    .sort(bySize)
    .map((play) => locate(play, hand, preferred))
    .filter((cards) => firstRank(hand, cards) === rank);
}

/** Fewest cards first, then the least mixed, so that a wild card is spent only where needed. */
const bySize = (a: Play, b: Play) => a.length - b.length || mixed(a) - mixed(b);

const mixed = (play: Play) => play.filter((entry) => entry !== play[0]).length;
