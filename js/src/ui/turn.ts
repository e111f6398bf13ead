/** The viewer's turn: the cards picked so far, and what taps and keys do to them. */
import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { bySuit, rankOf } from "../cards";
import { focusOn } from "../focus";
import type { Card, Offer } from "../protocol";
import { around, Selection } from "../selection";
import { useChanceToCutIn } from "./cutting-in";
import { useRedraw } from "./hooks";
import { answerIn, type Table } from "./table";

export type Turn = ReturnType<typeof useTurn>;

export interface TurnProps {
  table: Table;
  turn: Turn;
}

export function useTurn(table: Table, root: RefObject<HTMLElement | null>) {
  const { choice, seats, viewer, epoch, at, phase, lesson, order } = table.shown;
  const hand = seats[viewer]?.hand ?? [];
  const redraw = useRedraw();
  const [isBySuit, setBySuit] = useState(false);
  const position = `${epoch} ${at} ${phase} ${viewer} ${hand}`;
  // It outlasts a play that is shown at once, in case that play comes back to the hand.
  const draft = useRef<{ position: string; selection: Selection } | null>(null);
  if (choice && draft.current?.position !== position) {
    draft.current = { position, selection: new Selection(choice, hand, playsHolding, redraw) };
  }
  const selection = (choice && draft.current?.selection) ?? null;
  const chance = useChanceToCutIn(table, position);
  // Once Space has picked a card, the arrows leave the picked cards alone and move only the focus.
  const building = useRef<Selection | null>(null);
  // A step that waited for Python is done with the table as it is by then.
  const latest = useRef({ table, selection });
  latest.current = { table, selection };

  // A room's window waits for nobody, so the cards are picked already and one tap plays them.
  const ready = table.shown.remote && choice?.fleeting ? choice.plays[0] : undefined;
  useLayoutEffect(() => {
    if (ready) selection?.do(() => selection.suggest(ready.cards));
  }, [selection, !ready]);

  const picked = selection?.picked.flatMap((n) => hand[n] ?? []);
  useEffect(() => {
    if (picked && table.state.hears_picks) table.send({ type: "pick", cards: picked });
  }, [selection, `${picked}`]);

  const canSort = order.suited && hand.length > 1 && !hand.includes("back");
  /** The indices of the hand from left to right. */
  const row = [...hand.keys()];
  if (isBySuit && canSort) row.sort((a, b) => bySuit(order)(hand[a] ?? "", hand[b] ?? ""));

  const all = (selector: string) => [...(root.current?.querySelectorAll(selector) ?? [])];
  const focusCard = (index: number) => focusOn(all("[data-card]")[row.indexOf(index)]);
  const reasonFor = (card: Card) => choice?.reasons[card] ?? choice?.reasons[rankOf(card)];

  async function playsHolding(cards: Card[]) {
    return answerIn<"plays">(await table.send({ type: "plays", cards })).data ?? [];
  }

  function change(step: (selection: Selection) => void) {
    chance.hold();
    table.say(null);
    selection?.do(() => latest.current.selection === selection && step(selection));
  }

  function tap(index: number, byKey = false) {
    const card = hand[index];
    if (!card || table.playing) return;
    building.current = byKey ? selection : null;
    if (!choice || choice.ask.length) table.say(table.shown.prompt);
    else if (selection?.isPlayable(index)) change((picks) => pick(picks, index));
    else explain(card);
  }

  function pick(picks: Selection, index: number) {
    const cards = picks.surplus(index);
    if (cards) sayRefusal({ type: "play", cards });
    else picks.tap(index);
  }

  function explain(card: Card) {
    chance.hold();
    table.say(reasonFor(card) ?? table.shown.prompt);
    // A lesson records the tap, and its teacher may have better words for it.
    if (lesson) sayRefusal({ type: "tap_dim", card });
  }

  async function sayRefusal(attempt: Parameters<Table["act"]>[0]) {
    const { refusal } = answerIn(await table.send(attempt));
    if (refusal) table.say(refusal);
  }

  /** Picks a move that the coach names, so that one press makes it. */
  function suggest(cards: Card[]) {
    change((picks) => {
      picks.suggest(cards);
      if (picks.advice) focusOn(all(`[data-move="${picks.advice}"]`)[0]);
      else focusCard(picks.cursor);
    });
  }

  async function hint() {
    chance.hold();
    const { data } = answerIn<"hint">(await table.act({ type: "hint" }));
    if (!data) return;
    if (data.cards) suggest(data.cards);
    table.say(data.text);
  }

  function send(cards: Card[]) {
    // Losing the focused card in the middle of the redraw would cost a second layout.
    focusOn(root.current);
    latest.current.table.act({ type: "play", cards });
  }

  const play = () => change(({ move }) => move && send(move));
  const read = (reading: Offer) => change((picks) => picks.read(reading));
  const sort = () => setBySuit(!isBySuit);

  function pass() {
    if (choice?.pass) table.act({ type: "pass" });
  }

  function arrow(picks: Selection, focused: number, step: number, isAcross: boolean) {
    const isBuilding = building.current === picks && picks.tapped.length > 0;
    if (picks.choice.give || (isBuilding && isAcross)) {
      const stops = row.filter((n) => picks.isPlayable(n));
      focusCard(stops[around(stops.indexOf(focused), step, stops.length)] ?? -1);
      return;
    }
    if (isAcross || !picks.picked.length) picks.walk(row, isAcross ? step : 1);
    else picks.vary(step);
    if (!isBuilding) focusCard(picks.cursor);
  }

  function nextReading(picks: Selection) {
    const { readings, play } = picks;
    const next = play && readings[around(readings.indexOf(play), 1, readings.length)];
    if (next) picks.read(next);
  }

  function press({ key, target, repeat }: KeyboardEvent) {
    const letter = repeat ? "" : key.toLowerCase();
    if (letter === "s" && canSort) sort();
    if (!choice) return;
    const focused = row[all("[data-card]").indexOf(target as Element)] ?? -1;
    const across = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const step = across ?? { ArrowDown: -1, ArrowUp: 1 }[key];
    if (step && choice.ask.length) {
      const ranks = all(".ranks-asked button");
      focusOn(ranks[around(ranks.indexOf(target as Element), step, ranks.length)]);
    } else if (step) change((picks) => arrow(picks, focused, step, !!across));
    else if (letter === "enter") {
      if (selection?.picked.length) play();
      else tap(focused);
    } else if (letter === "w") change(nextReading);
    else if (letter === "x") pass();
  }

  const sorting = canSort ? { isBySuit, sort } : null;
  return {
    hand,
    row,
    selection,
    sorting,
    chance,
    reasonFor,
    tap,
    read,
    suggest,
    hint,
    send,
    play,
    pass,
    press,
  };
}
