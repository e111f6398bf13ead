/** What has been chosen on the start screen. It outlasts that screen, until it is dealt. */
import { useMemo, useState } from "preact/hooks";
import type { Options, Setup } from "../../protocol";
import { same } from "../fields";

export interface Choices {
  options: Options;
  /** With null, the screen next opens as Python has it. */
  edit(options: Options | null): void;
}

export function useChoices(setup: Setup | null): Choices {
  const opening = setup?.options;
  const [edited, setEdited] = useState<{ opening?: Options; options: Options } | null>(null);
  const options = useMemo(() => {
    if (!edited) return opening ?? {};
    if (same(edited.opening, opening)) return edited.options;
    // Another match has come on the table. Its options show, and what was built stays in reach.
    return { ...opening, variants: edited.options.variants ?? [] };
  }, [edited, opening]);
  return { options, edit: (options) => setEdited(options && { opening, options }) };
}
