import type { ComponentChildren } from "preact";
import type { Field, Setup } from "../../protocol";
import { ActionButton, Button, MAIN } from "../button";
import { Control } from "../fields";
import { Refusal } from "../screen";
import type { Table } from "../table";
import { RuleBuilder } from "./builder";
import { Changes } from "./changes";
import type { Choices } from "./choices";
import { useDraft } from "./draft";
import { Games } from "./games";
import { Returning } from "./returning";

interface Props {
  table: Table;
  setup: Setup;
  choices: Choices;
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

export function Start({ table, setup, choices }: Props) {
  const draft = useDraft(table, setup, choices);
  const { fields } = draft.form;
  const groups = [...new Set(fields.flatMap(({ group }) => group || []))];
  const refusal = table.note ?? draft.form.refusal;
  const level = setup.ratings[draft.game?.name ?? ""];
  const advised = (field: Field) =>
    level && field.key === "difficulty" && !field.help
      ? {
          ...field,
          help: `Your rating is ${level.provisional ? "about " : ""}${level.rating}, so try ${level.suggested}.`,
        }
      : field;
  const controls = (group?: string) =>
    fields
      .filter((field) => field.group === group)
      .map((field) => (
        <Control
          key={field.key}
          field={advised(field)}
          value={draft.shown[field.key]}
          set={(value) => draft.change({ [field.key]: value })}
        />
      ));
  async function deal() {
    const { status } = await table.act({ type: "deal", options: draft.dealt });
    if (status === "ok") choices.edit(null);
  }
  return (
    <div class="start felt">
      <Games setup={setup} draft={draft} />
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
        <Refusal text={refusal} />
        <div class="buttons">
          <Returning table={table} setup={setup} />
          <ActionButton table={table} type="resume" label="Continue" main />
          <Button label="Deal the cards" data-deal="" press={deal} {...(!setup.resume && MAIN)} />
        </div>
      </div>
    </div>
  );
}
