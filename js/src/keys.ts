/** Whether a key is the table's. Tab, Escape, function keys and shortcuts stay the page's. */
export function isOurs(event: KeyboardEvent): boolean {
  if (event.ctrlKey || event.metaKey || event.altKey) return false;
  const typing = (event.target as Element).matches("input[type=text],textarea");
  if (event.shiftKey && (!typing || event.key === "Enter")) return false;
  return !/^(Tab|Escape|Shift|F\d+)$/.test(event.key);
}

/** Whether the focused control has its own use for a key, as a slider has for the arrows. */
export function controlTakes(event: KeyboardEvent): boolean {
  const target = event.target as Element;
  if (target.matches("[type=radio]")) return /^(Arrow| $)/.test(event.key);
  if (target.matches("select,textarea,[type=range]")) return true;
  if (target.matches("input:not([type=checkbox])")) return !event.key.startsWith("Page");
  if (event.key === " ") return target.matches("button,input,summary");
  return event.key === "Enter" && target.matches("button:not([data-card]),summary");
}

/** By key, the share of a panel's height that it scrolls. */
const LEAPS: Record<string, number> = { PageUp: -0.8, PageDown: 0.8, Home: -1e3, End: 1e3 };
/** These are the hand's too, and scroll only for someone who is reading a panel. */
const STEPS: Record<string, number> = { ArrowUp: -0.15, ArrowDown: 0.15, " ": 0.8 };

/**
 * Scrolls the panel that has the focus, or else `usual`, and returns whether the key is one for that.
 * The browser would go on to scroll the page, and the table out of view.
 */
export function scrollsPanel(event: KeyboardEvent, usual?: Element | null): boolean {
  const target = event.target as Element;
  const isReading = target.matches(".scroll,.arena,.sheet *");
  const share = LEAPS[event.key] ?? (isReading && STEPS[event.key]);
  if (!share) return false;
  event.preventDefault();
  const panel = target.closest(".scroll,.arena") ?? usual;
  panel?.scrollBy(0, share * panel.clientHeight);
  return true;
}
