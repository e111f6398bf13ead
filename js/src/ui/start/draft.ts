/** The choices in the making. They show at once, and Python then says what follows from them. */
import { useEffect, useState } from "preact/hooks";
import type { Form, Options, Preset, Setup } from "../../protocol";
import { same } from "../fields";
import { answerIn, type Table } from "../table";

/** These are always in view, and make no variant. */
const IN_VIEW = ["players", "rounds"];

export interface Draft {
  form: Form;
  /** The choices as they would be dealt. */
  shown: Options;
  game: Preset | undefined;
  /** The chosen game's own values. */
  usual: Options;
  isVariant: boolean;
  change(changes: Options): void;
  /** Starts afresh from a game. */
  choose(game: Preset): void;
  /** Takes back all that makes it a variant. */
  reset(): void;
  /** Why Python would refuse these changes. */
  objection(changes: Options): Promise<string | null>;
}

export function useDraft(
  table: Table,
  setup: Setup,
  options: Options,
  edit: (options: Options) => void,
): Draft {
  const [answered, setAnswered] = useState<{ asked: Options; form: Form } | null>(null);
  const { asked, form } = answered ?? { asked: setup.options, form: setup.form };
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

  function change(changes: Options) {
    edit({ ...options, ...changes });
    table.say(null);
  }
  return {
    form,
    shown,
    game,
    usual,
    isVariant: rules.some(([key, value]) => !same(shown[key], value)),
    change,
    choose(next) {
      const players = Number(options.players);
      const seats: Options =
        players !== usual.players && next.seats.includes(players) ? { players } : {};
      change({ ...setup.defaults, ...next.options, ...seats, preset: next.name });
    },
    reset: () => change(Object.fromEntries(rules)),
    async objection(changes) {
      const { data, refusal } = await ask({ ...options, ...changes });
      return data?.refusal ?? refusal ?? null;
    },
  };
}
