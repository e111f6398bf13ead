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
  if (target.matches("select,textarea,input:not([type=checkbox])")) return true;
  if (event.key === " ") return target.matches("button,input,summary");
  if (event.key === "Enter") return target.matches("button:not([data-card]),summary");
  return /Up|Down/.test(event.key) && target.matches(".scroll,.arena");
}
