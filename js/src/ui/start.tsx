import type { Options, Setup } from "../protocol";
import { Face } from "./card";
import { Control, effective } from "./fields";
import { Offer } from "./offer";
import type { Table } from "./table";

const SHOWPIECE = ["JC", "QD", "KH", "AS", "2H"];

interface Props {
  table: Table;
  setup: Setup;
  options: Options;
  edit(options: Options): void;
}

/** What unfolds lies below the panel's edge. Not scrollIntoView, which would scroll the notebook too. */
function bringUp(details: HTMLDetailsElement) {
  if (details.open) details.parentElement?.scrollTo({ top: details.offsetTop });
}

export function Start({ table, setup, options, edit }: Props) {
  const groups = [...new Set(setup.fields.flatMap(({ group }) => group || []))];
  function change(changes: Options) {
    edit(effective(setup.fields, { ...options, ...changes }));
    table.say(null);
  }
  const controls = (group?: string) =>
    setup.fields
      .filter((field) => (field.group || undefined) === group)
      .map((field) => (
        <Control
          key={field.label}
          field={field}
          options={options}
          set={(value) => change({ [field.key]: value })}
        />
      ));
  return (
    <div class="start felt">
      <div class="hero">
        <div class="showpiece">
          {SHOWPIECE.map((card, n) => (
            <span key={card} style={`--n:${n - 2}`}>
              <Face card={card} />
            </span>
          ))}
        </div>
        <h3>President</h3>
        <p>Empty your hand first, and rule the next round.</p>
        <dl class="stats">
          {setup.stats.map(({ label, value }) => (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      </div>
      <div class="options">
        <div class="scroll">
          <div class="presets" role="radiogroup" aria-label="Preset">
            {setup.presets.map(({ name, label, blurb, options: preset }) => (
              <label key={name}>
                <input
                  type="radio"
                  name="preset"
                  aria-label={label}
                  aria-description={blurb}
                  checked={options.preset === name}
                  onChange={() => change({ ...preset, preset: name })}
                />
                <b>{label}</b>
                <small>{blurb}</small>
              </label>
            ))}
          </div>
          {controls()}
          {groups.length > 0 && (
            <details onToggle={({ currentTarget }) => bringUp(currentTarget)}>
              <summary>More house rules</summary>
              {groups.map((group) => (
                <div key={group}>
                  <h4>{group}</h4>
                  {controls(group)}
                </div>
              ))}
            </details>
          )}
        </div>
        <div role="alert">{table.note && <p class="refusal">{table.note}</p>}</div>
        <div class="buttons">
          {setup.resume && <small>Unfinished: {setup.resume}. A new deal replaces it.</small>}
          <Offer table={table} type="resume" label="Continue" main />
          <button
            type="button"
            class={setup.resume ? "button" : "button main"}
            data-enter={setup.resume ? undefined : ""}
            onClick={() => table.act({ type: "deal", options })}
          >
            Deal the cards
          </button>
        </div>
      </div>
    </div>
  );
}
