import type { ComponentChildren } from "preact";
import type { Options, Setup } from "../../protocol";
import { Control } from "../fields";
import { Offer } from "../offer";
import type { Table } from "../table";
import { RuleBuilder } from "./builder";
import { Changes } from "./changes";
import { useDraft } from "./draft";
import { Lobby } from "./lobby";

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

function Fold({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <details onToggle={({ currentTarget }) => bringUp(currentTarget)}>
      <summary>{label}</summary>
      {children}
    </details>
  );
}

export function Start({ table, setup, options, edit }: Props) {
  const draft = useDraft(table, setup, options, edit);
  const { fields } = draft.form;
  const groups = [...new Set(fields.flatMap(({ group }) => group || []))];
  const refusal = table.note ?? draft.form.refusal;
  const controls = (group?: string) =>
    fields
      .filter((field) => field.group === group)
      .map((field) => (
        <Control
          key={field.key}
          field={field}
          value={draft.shown[field.key]}
          set={(value) => draft.change({ [field.key]: value })}
        />
      ));
  return (
    <div class="start felt">
      <Lobby setup={setup} draft={draft} />
      <div class="options">
        <div class="scroll">
          <p class="blurb">{draft.game?.blurb}</p>
          {controls()}
          <Fold label="Add a rule">
            <RuleBuilder table={table} draft={draft} />
          </Fold>
          <Fold label="More house rules">
            {groups.map((group) => (
              <div key={group}>
                <h4>{group}</h4>
                {controls(group)}
              </div>
            ))}
          </Fold>
        </div>
        <Changes draft={draft} />
        <div role="alert">{refusal && <p class="refusal">{refusal}</p>}</div>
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
