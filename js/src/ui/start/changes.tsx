import { focusOn } from "../../focus";
import type { Change } from "../../protocol";
import { listOf, same } from "../fields";
import { Tool } from "../icon";
import type { Draft } from "./draft";

/** All that differs from the chosen game. It stays in view, above the buttons. */
export function Changes({ draft }: { draft: Draft }) {
  function undo({ key, rule }: Change) {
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
        <button
          type="button"
          class="tool"
          onClick={({ detail }) => detail < 2 && draft.bringBack?.()}
        >
          Bring mine back
        </button>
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
      <button type="button" class="tool" onClick={draft.reset}>
        Reset
      </button>
    </div>
  );
}
