/** A learner's marks, score and status, as a course platform keeps them. */
import type { LessonState } from "../../protocol";
import type { Outline } from "../marks";
import type { Connection, Values } from "./api";

const FORMAT = "president-1";

export class LearnerRecord {
  /** The checksums of the steps that are done, and of those that were got wrong. */
  done: Set<number>;
  #missed: Set<number>;
  /** From 0. */
  step: number;
  /** A percentage, or null before the first answer. */
  score: number | null;
  status: string;

  constructor(
    platform: Connection,
    private outline: Outline,
    private passMark: number | null,
  ) {
    // By checksum, so that the steps that an edit of the lesson leaves alone keep their marks.
    const [format, ...lists] = platform.get("suspend_data").split("_");
    const listed = (list = "") => {
      const names = format === FORMAT ? list.split(".") : [];
      return new Set(outline.steps.filter((step) => names.includes(step.toString(36))));
    };
    this.done = listed(lists[0]);
    this.#missed = listed(lists[1]);
    this.step = (Number(platform.get("core.lesson_location")) || 1) - 1;
    const score = Number.parseFloat(platform.get("core.score.raw"));
    this.score = Number.isNaN(score) ? null : score;
    this.status = platform.get("core.lesson_status") || "not attempted";
  }

  /** Takes on what the table shows. Neither the score nor the status ever goes back. */
  update(lesson: LessonState) {
    const { steps, tasks } = this.outline;
    this.step = lesson.step;
    steps.forEach((step, n) => {
      if (lesson.solved[n]) this.done.add(step);
      if (n === lesson.step && lesson.status === "failed") this.#missed.add(step);
    });
    const solved = tasks.filter((task) => this.done.has(task)).length;
    const tried = tasks.filter((task) => this.done.has(task) || this.#missed.has(task)).length;
    if (tried) {
      this.score = Math.max(this.score ?? 0, Math.round((10_000 * solved) / tasks.length) / 100);
    }
    this.status = this.#statusAfter(solved === tasks.length, tried === tasks.length);
  }

  /** Moodle reopens a completed, passed or failed lesson only for review, so none is said early. */
  #statusAfter(hasSolvedAll: boolean, hasTriedAll: boolean): string {
    if (this.status === "passed") return "passed";
    if (this.passMark !== null && (this.score ?? 0) >= this.passMark) return "passed";
    if (this.passMark === null && hasSolvedAll) return "completed";
    if (this.status === "completed" || this.status === "failed") return this.status;
    return this.passMark !== null && hasTriedAll ? "failed" : "incomplete";
  }

  /** A lesson has at most 200 steps, each listed once in 8 characters: far below the 4,096. */
  values(): Values {
    const list = (steps: number[]) => steps.map((step) => step.toString(36)).join(".");
    const missed = [...this.#missed].filter((step) => !this.done.has(step));
    return {
      suspend_data: [FORMAT, list([...this.done]), list(missed)].join("_"),
      "core.lesson_location": `${this.step + 1}`,
      "core.lesson_status": this.status,
      "core.score.min": "0",
      "core.score.max": "100",
      ...(this.score !== null && { "core.score.raw": `${this.score}` }),
      // Without this, a platform may drop the record when the learner leaves.
      "core.exit": "suspend",
    };
  }
}
