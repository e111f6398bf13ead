/** The choices in the making. They show at once, and Python then says what follows from them. */
import { useEffect, useState } from "preact/hooks";
import type { Form, Options, Preset, Setup } from "../../protocol";
import { listOf, same } from "../fields";
import { answerIn, type Table } from "../table";
import type { Choices } from "./choices";

/** These are always in view, and make no variant. */
const IN_VIEW = ["players", "rounds"];

export interface Draft {
  form: Form;
  /** The choices as they would be dealt. */
  shown: Options;
  /** What Deal sends. */
  dealt: Options;
  game: Preset | undefined;
  /** The chosen game's own values. */
  usual: Options;
  isVariant: boolean;
  /** The rules that were built on a game: its `preset`, and the choices that differ from it. */
  variantOf(game: Preset): Options | undefined;
  change(changes: Options): void;
  /** Goes to a game, with the rules that were built on it. */
  choose(game: Preset): void;
  /** Takes back all that makes it a variant. */
  reset(): void;
  /** Set while the game shows its own rules in place of some that were built on it. */
  bringBack?: () => void;
  /** Why Python would refuse these changes. */
  objection(changes: Options): Promise<string | null>;
}

export function useDraft(table: Table, setup: Setup, { options, edit }: Choices): Draft {
  const [answered, setAnswered] = useState<{ asked: Options; form: Form } | null>(null);
  const { asked, form } = answered ?? { asked: setup.options, form: setup.form };
  const [beforeReset, setBeforeReset] = useState<Options | null>(null);
  const ask = async (options: Options) =>
    answerIn<"form">(await table.send({ type: "form", options }));

  useEffect(() => {
    let current = true;
    if (options === setup.options) setAnswered(null);
    else
      ask(options).then(
        ({ data }) => current && data && setAnswered({ asked: options, form: data }),
      );
    return () => {
      current = false;
    };
  }, [options]);

  const settled = Object.entries(form.settled).filter(([key]) => same(asked[key], options[key]));
  const shown = { ...options, ...Object.fromEntries(settled) };
  const game = setup.presets.find(({ name }) => name === options.preset);
  const usual = { ...setup.defaults, ...game?.options };
  const rules = Object.entries(usual).filter(([key]) => !IN_VIEW.includes(key));

  const isVariant = rules.some(([key, value]) => !same(shown[key], value));
  const listed = listOf(options.variants) as Options[];
  const others = listed.filter(({ preset }) => preset !== options.preset);
  // Choices that have all given way to others make no variant.
  const variants = !isVariant && same(listed, keeping(options)) ? others : listed;
  const variantOf = ({ name }: Preset) => variants.find(({ preset }) => preset === name);

  /** The variants, with these choices as the chosen game's. */
  function keeping(choices: Options): Options[] {
    const built = rules.flatMap(([key, value]) =>
      same(choices[key], value) ? [] : [[key, choices[key]]],
    );
    const own = { preset: options.preset, ...Object.fromEntries(built) };
    return built.length ? [...others, own] : others;
  }

  // A match from a cell, or an older one, may have other rules than those built on its game.
  const builtHere = game && variantOf(game);
  const kept = builtHere || !isVariant ? variants : keeping(options);
  const mine = beforeReset ?? (builtHere && !isVariant ? { ...options, ...builtHere } : null);

  function put(next: Options, undone: Options | null = null) {
    edit(next);
    setBeforeReset(undone);
    table.say(null);
  }

  function change(changes: Options, undone?: Options) {
    const next = { ...options, ...changes };
    const isRule = rules.some(([key]) => key in changes);
    put(isRule ? { ...next, variants: keeping(next) } : next, undone);
  }
  return {
    form,
    shown,
    game,
    usual,
    dealt: { ...options, variants: kept },
    isVariant,
    variantOf,
    change,
    choose(next) {
      const built = kept.find(({ preset }) => preset === next.name);
      const players = Number(options.players);
      const seats: Options =
        players !== usual.players && next.seats.includes(players) ? { players } : {};
      const own =
        next === game
          ? Object.fromEntries(rules)
          : { ...setup.defaults, ...next.options, ...seats };
      put({ ...options, ...own, ...built, preset: next.name, variants: kept });
    },
    reset: () => change(Object.fromEntries(rules), options),
    bringBack: mine ? () => put(mine) : undefined,
    async objection(changes) {
      const { data, refusal } = await ask({ ...options, ...changes });
      return data?.refusal ?? refusal ?? null;
    },
  };
}
