/** A lesson's marks as `storage/progress.py` keeps them, for the time before Python runs. */

import type { Stored } from "./messages";

/** A lesson by the checksums of its steps, as in `lessons/marks.py`. */
export interface Outline {
  id: string;
  name: string;
  steps: number[];
  tasks: number[];
}

/** Which steps are done, in any version of the lesson, and the step where it was left. */
export function storedPlace({ id, name, steps, tasks }: Outline, stored: Stored) {
  const read = (key: string) => JSON.parse(stored[key] ?? "null");
  const isVersion = (other: Outline) =>
    other.name === name && tasks.some((task) => other.steps.includes(task));
  const learner = stored.learner ?? 0;
  const prefix = `lesson ${learner} `;
  const versions = Object.keys(stored)
    .filter((key) => key.startsWith(prefix) && isVersion(read(key)))
    .map((key) => key.slice(prefix.length));
  // Formats 1 and 2 kept all the marks in one entry, and the bookmark by name.
  const older = read("progress")?.lessons.find(isVersion);
  const marked = steps.map(
    (step) =>
      !!older?.solved[older.steps.indexOf(step)] ||
      versions.some((version) => `solved ${learner} ${version} ${step}` in stored),
  );
  const bookmark = read("bookmark");
  return { marked, leftAt: [id, name].includes(bookmark?.lesson) ? Number(bookmark.step) : 0 };
}

/** A store in which just these steps are `done`, by checksum, and the lesson was left at `step`. */
export function storedMarks({ id, ...outline }: Outline, done: Set<number>, step: number): Stored {
  return {
    [`lesson 0 ${id}`]: JSON.stringify(outline),
    ...Object.fromEntries([...done].map((checksum) => [`solved 0 ${id} ${checksum}`, "[]"])),
    bookmark: JSON.stringify({ lesson: id, step }),
  };
}
