/** How taps and keys pick cards among the legal plays. Cards are given as indices into the hand. */
import { meaning, own, rankOf } from "./cards";
import type { Card, Choice, Offer } from "./protocol";

/** Asks Python for the plays that hold some cards. */
type Ask = (cards: Card[]) => Promise<Offer[]>;

/** An entry of a play is a card, or a rank that any of its cards may stand for. */
const fits = (card: Card | undefined, entry: string) =>
  card !== undefined && (card === own(entry) || rankOf(card) === own(entry));

/** Where `wanted` stand in the hand, looking at the indices in `preferred` first. */
export function locate(wanted: string[], hand: Card[], preferred: number[] = []): number[] {
  const order = [...preferred, ...hand.keys()];
  const found: number[] = [];
  for (const entry of wanted) {
    const index = order.find((n) => fits(hand[n], entry) && !found.includes(n));
    if (index !== undefined) found.push(index);
  }
  return found;
}

/** One step round a ring of `size` places. From -1, the step enters at the near end. */
export const around = (from: number, step: number, size: number): number =>
  from < 0 && step < 0 ? size - 1 : (from + step + size) % size;

const keyOf = (play?: Offer) => `${play?.cards}`;

/** What the wild cards among `cards` stand for. */
const meanings = (cards: string[]) => `${cards.flatMap((card) => meaning(card) ?? [])}`;

/** The cards picked so far in one choice. */
export class Selection {
  /** The cards that the player chose, one by one. */
  tapped: number[] = [];
  /** Those, and the cards that the table added to make a play of them. */
  picked: number[] = [];
  /** The card that the arrows have reached, or that was last tapped. */
  cursor = -1;
  /** Whether the coach suggests a pass, or which rank to ask for. */
  advice: string | undefined;
  #meanings = "";
  /** The plays that the choice lists and, if it has more, those near this selection. */
  #plays: Offer[];
  #waiting: Promise<void> | undefined;

  constructor(
    readonly choice: Choice,
    readonly hand: Card[],
    private ask: Ask,
    private redraw: () => void,
  ) {
    this.#plays = choice.plays;
  }

  /** The ways to read the picked cards as a play. */
  get readings(): Offer[] {
    return this.#holding(this.picked).filter(({ cards }) => cards.length === this.picked.length);
  }

  get play(): Offer | undefined {
    const { readings } = this;
    return readings.find(({ cards }) => meanings(cards) === this.#meanings) ?? readings[0];
  }

  /** The picked cards as Python reads them, if they make a move. */
  get move(): Card[] | undefined {
    const { hand, picked, play, choice } = this;
    if (choice.give) return picked.length === choice.give ? this.#cards(picked) : undefined;
    if (!play) return undefined;
    return this.#cards(locate(play.cards, hand, picked)).map((card, n) =>
      [card, meaning(play.cards[n] ?? "")].filter(Boolean).join("="),
    );
  }

  isPlayable(index: number): boolean {
    const card = this.hand[index];
    const { give, plays } = this.choice;
    return give > 0 || plays.some(({ cards }) => cards.some((entry) => fits(card, entry)));
  }

  /** The cards that some play holds together with all those tapped. */
  get joining(): number[] {
    const plays = this.#holding(this.tapped);
    return [...this.hand.keys()].filter((n) =>
      plays.some((play) => this.#holds(play, [...this.tapped, n])),
    );
  }

  /**
   * Does a step at once or, if Python has yet to answer about the last one, after that. So quick
   * taps end as slow ones do.
   */
  do(step: () => void) {
    if (this.#waiting) {
      this.#waiting.then(() => this.do(step));
      return;
    }
    const before = `${this.#pivot} ${this.picked}`;
    step();
    this.redraw();
    if (this.choice.more && before !== `${this.#pivot} ${this.picked}`)
      this.#waiting = this.#learn();
  }

  /**
   * A tap chooses a playable card, or drops it if it was tapped before. The table fills the choice
   * up to the smallest play that holds it. A tap on a card that was only filled in chooses it too,
   * so tapping each card of a play always ends with just that play.
   */
  tap(index: number) {
    const more = [...this.tapped, index];
    this.cursor = index;
    if (this.tapped.includes(index)) this.#drop(index);
    else if (this.choice.give) this.#exactly(more.slice(-this.choice.give));
    else {
      // A card that goes with none of the others starts afresh.
      this.tapped = this.#holding(more).length ? more : [index];
      const [smallest] = this.#holding(this.tapped);
      // A play that is already picked stays, unless the tapped cards make a smaller one.
      const stays = this.tapped.every((n) => this.picked.includes(n)) && this.play;
      if (!stays || this.picked.length !== smallest?.cards.length) this.#take(smallest);
    }
  }

  /**
   * The tapped cards and this one, if it is one too many. Where suits don't count it is as good as
   * they are, so whoever taps it means to add it, and not to start afresh.
   */
  surplus(index: number): Card[] | undefined {
    const more = [...this.tapped, index];
    const isAlike = this.play?.cards.every((entry) => entry === rankOf(this.hand[index] ?? ""));
    const isNew = this.tapped.length > 1 && !this.tapped.includes(index);
    const goes = this.choice.more || this.#holding(more).length > 0;
    return isAlike && isNew && !goes ? this.#cards(more) : undefined;
  }

  /** Goes to the smallest play of the next card to the right (1) or left (-1) in `row`. */
  walk(row: number[], step: number) {
    const stops = new Map<string, number>();
    for (const n of row) {
      const [play] = this.#holding([n]);
      if (play && !stops.has(keyOf(play))) stops.set(keyOf(play), n);
    }
    const here = this.picked.length ? keyOf(this.#holding([this.cursor])[0]) : "";
    const next = around([...stops.keys()].indexOf(here), step, stops.size);
    this.#exactly([]);
    this.cursor = [...stops.values()][next] ?? -1;
    this.#take(this.#holding([this.cursor])[0]);
  }

  /** Goes to the next (1) or the previous (-1) play that holds the tapped cards, or the cursor's. */
  vary(step: number) {
    const plays = this.#holding(this.#pivot);
    const next = plays.map(keyOf).indexOf(keyOf(this.play)) + step;
    if (plays[next]) this.#take(plays[next]);
    else if (step < 0 && this.tapped.length > 1) {
      // There is no smaller play of all these cards, so go on with one of them.
      this.tapped = this.tapped.slice(0, 1);
      this.vary(step);
    }
  }

  read(play: Offer) {
    this.#meanings = meanings(play.cards);
  }

  /** Picks a move that the coach names. No cards is a pass. */
  suggest(cards: Card[]) {
    const isCards = cards.length > 0 && !this.choice.ask.length;
    this.#exactly([]);
    if (isCards) this.#take({ cards });
    else this.advice = cards[0] ?? "pass";
    this.cursor = this.picked[0] ?? -1;
  }

  get #pivot(): number[] {
    if (this.tapped.length || !this.picked.length) return this.tapped;
    return [this.cursor];
  }

  /** The table fills the rest up without this card. A run that nothing mends keeps its best part. */
  #drop(index: number) {
    const others = (cards: number[]) => cards.filter((n) => n !== index);
    const madeOf = (cards: number[], play: Offer) => {
      const found = locate(play.cards, this.hand, [...this.tapped, ...cards]);
      return found.length === play.cards.length && found.every((n) => cards.includes(n));
    };
    const [rest, lifted] = [others(this.tapped), others(this.picked)];
    const breaksRun = this.#isInner(index);
    this.#exactly(rest);
    if (!rest.length) return;
    const spare = others([...this.hand.keys()]);
    const filled = this.#holding(rest).find((play) => madeOf(spare, play));
    if (filled) this.#take(filled, spare);
    else if (breaksRun) {
      const part = this.#plays.findLast((play) => play.cards[1] && madeOf(lifted, play));
      this.#exactly(locate(part?.cards ?? [], this.hand, lifted));
    }
  }

  /** Whether a picked card lies between others of other ranks, as in the middle of a run. */
  #isInner(index: number): boolean {
    const cards = this.play?.cards ?? [];
    const ranks = cards.map((card) => rankOf(meaning(card) ?? card));
    const rank = ranks[locate(cards, this.hand, this.picked).indexOf(index)];
    return ranks[0] !== ranks.at(-1) && rank !== ranks[0] && rank !== ranks.at(-1);
  }

  #exactly(cards: number[]) {
    this.tapped = this.picked = cards;
    this.advice = undefined;
  }

  #take(play?: Pick<Offer, "cards">, preferred = [this.cursor, ...this.picked]) {
    this.picked = locate(play?.cards ?? [], this.hand, [...this.tapped, ...preferred]);
    this.#meanings = meanings(play?.cards ?? []);
    this.advice = undefined;
  }

  #cards(indices: number[]): Card[] {
    return indices.flatMap((n) => this.hand[n] ?? []);
  }

  #holds({ cards }: Pick<Offer, "cards">, indices: number[]): boolean {
    const found = locate(cards, this.hand, indices);
    return indices.every((n) => found.includes(n));
  }

  /** The known plays that hold these cards, smallest first. */
  #holding(indices: number[]): Offer[] {
    return this.#plays.filter((play) => this.#holds(play, indices));
  }

  async #learn() {
    const asked = [this.#pivot, this.picked].filter((cards, n) => cards.length > n);
    const near = await Promise.all(asked.map((cards) => this.ask(this.#cards(cards))));
    const all = [this.choice.plays, ...near].flat().map((play) => [keyOf(play), play] as const);
    this.#plays = [...new Map(all).values()].sort((a, b) => a.cards.length - b.cards.length);
    this.#waiting = undefined;
    this.redraw();
  }
}
