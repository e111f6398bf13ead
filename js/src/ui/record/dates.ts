const UNITS = { day: 86_400, hour: 3600, minute: 60 } as const;
const WEEK = 7 * UNITS.day;

/** "Mar 3", with the year if it is another. */
export function dayOf(time: number): string {
  const date = new Date(1000 * time);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return date.toLocaleDateString("en", { year, month: "short", day: "numeric" });
}

/** "5 minutes ago", "in 4 days" or, beyond a week, the day. */
export function fromNow(time: number): string {
  const seconds = time - Date.now() / 1000;
  if (Math.abs(seconds) > WEEK) return dayOf(time);
  const found = Object.entries(UNITS).find(([, size]) => Math.abs(seconds) >= 0.95 * size);
  if (!found) return seconds > 1 ? "in a moment" : "just now";
  const [unit, size] = found as [keyof typeof UNITS, number];
  return new Intl.RelativeTimeFormat("en").format(Math.round(seconds / size), unit);
}
