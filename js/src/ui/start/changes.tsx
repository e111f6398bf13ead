import { focusOn } from "../../focus";
import type { RuleChange } from "../../protocol";
import { Button } from "../button";
import { listOf, same } from "../fields";
import { Tool } from "../icon";
import type { Draft } from "./draft";

/** All that differs from the chosen game. It stays in view, above the buttons. */
export function Changes({ draft }: { draft: Draft }) {
  function undo({ key, rule }: RuleChange) {
    if (key) draft.change({ [key]: draft.usual[key] ?? null });
    else draft.change({ whens: listOf(draft.shown.whens).filter((it) => !same(it, rule)) });
  }
  /** Each button here goes away when it is pressed, and the keys must stay with the table. */
  function keepKeys({ target }: MouseEvent) {
    focusOn((target as Element).closest("button")?.closest<HTMLElement>(".table"));
  }
  if (draft.bringBack) {
    return (
      <div class="changes" onClickCapture={keepKeys}>
        <p>These are the game's own rules.</p>
        <Button look="tool" label="Bring mine back" once press={draft.bringBack} />
      </div>
    );
  }
  if (!draft.isVariant) return null;
  return (
    <div class="changes" role="group" aria-label="Changed" onClickCapture={keepKeys}>
      <ul class="scroll">
        {draft.form.changes.map((change) => (
          <li key={change.text}>
            {change.text}
            {(change.key || change.rule) && (
              <Tool icon="close" label={`Remove ${change.text}`} onClick={() => undo(change)} />
            )}
          </li>
        ))}
      </ul>
      <Button look="tool" label="Reset" press={draft.reset} />
    </div>
  );
}
