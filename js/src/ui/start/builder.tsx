import { useRef, useState } from "preact/hooks";
import type { RuleData, RuleMenu } from "../../protocol";
import { Button } from "../button";
import { listOf, same } from "../fields";
import type { Table } from "../table";
import type { Draft } from "./draft";

/** Well-known house rules to tap, and a sentence of menus that makes any other. */
export function RuleBuilder({ table, draft }: { table: Table; draft: Draft }) {
  const { known, menus } = draft.form.builder;
  const [picked, setPicked] = useState<Record<string, string>>({});
  // Other choices may be made while Python judges a rule.
  const latest = useRef(draft);
  latest.current = draft;

  const whens = listOf(draft.shown.whens);
  const has = (rule: RuleData) => whens.some((it) => same(it, rule));
  const others = (rule: RuleData) =>
    listOf(latest.current.shown.whens).filter((it) => !same(it, rule));
  const put = (rule: RuleData, isOn: boolean) =>
    latest.current.change({ whens: isOn ? [...others(rule), rule] : others(rule) });
  const choiceIn = ({ choices, label, first }: RuleMenu) =>
    choices.find((it) => it.label === picked[label]) ?? choices.find((it) => it.label === first);

  async function add() {
    const rule: RuleData = Object.assign({}, ...menus.map((menu) => choiceIn(menu)?.part));
    const objection = await draft.objection({ whens: [...others(rule), rule] });
    if (objection) table.say(objection);
    else put(rule, true);
  }

  return (
    <>
      <div class="segments known" role="group" aria-label="Well-known rules">
        {known.map(({ label, help, rule }) => (
          <label key={label} title={help}>
            <input
              type="checkbox"
              aria-description={help}
              checked={has(rule)}
              onChange={() => put(rule, !has(rule))}
            />
            {label}
          </label>
        ))}
      </div>
      <div class="sentence" role="group" aria-label="A rule of your own">
        {menus.map((menu) => (
          <span key={menu.label}>
            {menu.before}{" "}
            <select
              aria-label={menu.label}
              value={choiceIn(menu)?.label}
              onChange={({ currentTarget }) => {
                setPicked({ ...picked, [menu.label]: currentTarget.value });
                table.say(null);
              }}
            >
              {menu.choices.map(({ label }) => (
                <option key={label}>{label}</option>
              ))}
            </select>
          </span>
        ))}
        <Button label="Add" press={add} />
      </div>
    </>
  );
}
