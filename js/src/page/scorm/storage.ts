import type { LessonState } from "../../protocol";
import { type Outline, storedMarks } from "../marks";
import type { Changes, Stored } from "../messages";
import type { PageStorage } from "../storage";
import type { Connection, Values } from "./api";
import { LearnerRecord } from "./record";

/**
 * Keeps a lesson's marks on a course platform, and the rest only while the page is open. The
 * browser's own storage is never read, since it may be another learner's.
 */
export class PlatformStorage implements PageStorage {
  isPlatform = true;
  works: boolean;
  notSaved = "Not saved: your course does not answer.";
  #record: LearnerRecord;
  #stored: Stored;
  /** Why nothing is recorded in this session, if so. */
  #onlyFor: string | null;
  #committed: Values;

  constructor(
    private platform: Connection,
    outline: Outline,
    private passMark: number | null,
  ) {
    const record = new LearnerRecord(platform, outline, passMark);
    this.#record = record;
    this.#stored = storedMarks(outline, record.done, record.step);
    this.works = platform.isOpen;
    const mode = platform.get("core.lesson_mode");
    const hasCredit = mode !== "browse" && platform.get("core.credit") !== "no-credit";
    this.#onlyFor = mode === "review" ? "Review" : hasCredit ? null : "Preview";
    // Moodle calls a lesson completed if it is left as "not attempted".
    if (this.#onlyFor && record.status === "not attempted") {
      platform.commit({ "core.lesson_status": "browsed" });
    }
    if (!this.#onlyFor && /^(not attempted|browsed)$/.test(record.status)) {
      record.status = "incomplete";
    }
    this.#committed = record.values();
    if (this.#isRecording) this.works = platform.commit(this.#committed);
  }

  get saved(): string {
    const { score, status } = this.#record;
    const soFar = score === null ? "" : ` Score: ${score}%.`;
    if (this.#onlyFor) return `${this.#onlyFor} only: nothing is recorded.${soFar}`;
    const goal = status === "passed" ? " Passed." : ` Pass mark: ${this.passMark}%.`;
    return `Saved in your course.${soFar}${this.passMark === null ? "" : goal}`;
  }

  get #isRecording(): boolean {
    // A record that could not be read must not be written over.
    return this.platform.isOpen && !this.#onlyFor;
  }

  read = () => this.#stored;

  write(changes: Changes) {
    for (const [key, text] of Object.entries(changes)) {
      if (text === null) delete this.#stored[key];
      else this.#stored[key] = text;
    }
  }

  watch() {}

  /** Tells the platform whatever is new in the lesson. */
  report(lesson: LessonState) {
    if (!this.#isRecording) return;
    this.#record.update(lesson);
    if (JSON.stringify(this.#record.values()) !== JSON.stringify(this.#committed)) this.commit();
  }

  commit() {
    if (!this.#isRecording) return;
    const values = this.#record.values();
    // Moodle sends only what differs from its last try, even if that failed.
    if (!this.works) {
      this.platform.commit({ ...(values["core.score.raw"] && NO_SCORE), ...this.#committed });
    }
    this.works = this.platform.commit(values);
    if (this.works) this.#committed = values;
  }
}

const NO_SCORE = { "core.score.raw": "0" };
