/** The viewer's turn: the cards picked so far, and what taps and keys do to them. */
import type { RefObject } from "preact";
import { useState } from "preact/hooks";
import { rankOf } from "../cards";
import { focusOn } from "../focus";
import type { Card, Rank } from "../protocol";
import * as selection from "../selection";
import { answerIn, type Table } from "./table";

export type Turn = ReturnType<typeof useTurn>;

export function useTurn(table: Table, root: RefObject<HTMLElement | null>) {
  const { choice, seats, viewer, epoch, at, pile, lesson } = table.shown;
  const hand = seats[viewer]?.hand ?? [];
  const position = `${epoch} ${at} ${hand}`;
  const [draft, setDraft] = useState({ position, ...selection.exactly([]), passing: false });
  const current = choice !== null && draft.position === position;
  const { tapped, picked } = current ? draft : selection.exactly([]);
  const ready = choice !== null && selection.isLegal(choice, hand, picked);
  const buttons = () => [...(root.current?.querySelectorAll("[data-card]") ?? [])];

  function pick(cards: selection.Selection, passing = false) {
    setDraft({ position, ...cards, passing });
    table.say(null);
  }

  function tap(index: number) {
    const card = hand[index];
    if (!card || table.playing) return;
    if (!choice) table.say(table.shown.prompt);
    else if (selection.isPlayable(choice, card))
      pick(selection.tap(choice, hand, { tapped, picked }, index));
    else explain(rankOf(card));
  }

  async function explain(rank: Rank) {
    table.say(choice?.reasons[rank] ?? null);
    if (!lesson) return;
    // A lesson records the attempt, and its teacher may have better words for it.
    const cards = hand.filter((card) => rankOf(card) === rank).slice(0, pile.at(-1)?.cards.length);
    const { refusal } = answerIn(await table.send({ type: "play", cards }));
    if (refusal) table.say(refusal);
  }

  /** Picks a move that the coach names, so that one press makes it. */
  function suggest(cards: Card[]) {
    const indices = selection.locate(cards, hand);
    pick({ tapped: [], picked: indices }, !cards.length);
    focusOn(cards.length ? buttons()[indices[0] ?? 0] : root.current?.querySelector(".pass"));
  }

  async function hint() {
    const { data } = answerIn<"hint">(await table.act({ type: "hint" }));
    if (!data) return;
    if (data.cards) suggest(data.cards);
    table.say(data.text);
  }

  function play() {
    if (!ready) return;
    // Losing the focused card in the middle of the redraw would cost a second layout.
    focusOn(root.current);
    table.act({ type: "play", cards: hand.filter((_, n) => picked.includes(n)) });
  }

  function pass() {
    if (choice?.pass) table.act({ type: "pass" });
  }

  function press({ key, target, repeat }: KeyboardEvent) {
    if (!choice) return;
    const focused = buttons().indexOf(target as Element);
    const across = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const more = { ArrowDown: -1, ArrowUp: 1 }[key];
    const step = across ?? more;
    if (step && choice.give) {
      focusOn(buttons()[selection.around(focused, step, hand.length)]);
    } else if (step) {
      const next = (across ? selection.walk : selection.resize)(choice, hand, picked, step);
      pick(selection.exactly(next));
      focusOn(buttons()[next[0] ?? -1]);
    } else if (key === "Enter" && !repeat) {
      if (picked.length) play();
      else tap(focused);
    } else if (key.toLowerCase() === "x" && !repeat) pass();
  }

  const passing = current && draft.passing;
  return { hand, tapped, picked, ready, passing, tap, suggest, hint, play, pass, press };
}
