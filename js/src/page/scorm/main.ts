/** A lesson in a SCORM package. `hosts/pages/scorm.py` writes it. */
import type { Outline } from "../marks";
import { textOf } from "../page";
import { showPlayable } from "../playable";
import { SiteStorage } from "../storage";
import { Connection, findApi } from "./api";
import { PlatformStorage } from "./storage";

const RETRY_MS = 15_000;

async function playOn(platform: Connection) {
  const data: { outline: Outline; passMark: number | null } = JSON.parse(textOf("data"));
  const storage = new PlatformStorage(platform, data.outline, data.passMark);
  addEventListener("pagehide", () => platform.finish());
  // A page that the Back button brings back has finished its session.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  const { python } = await showPlayable(storage);

  /** The words under the table are drawn before the platform is told, and so may be out of date. */
  function telling(tell: () => void) {
    const words = () => storage.works && storage.saved;
    const before = words();
    tell();
    if (words() !== before) python.notify();
  }
  python.watch(() => {
    const { lesson } = python.snapshot();
    if (python.status && lesson) telling(() => storage.report(lesson));
  });
  setInterval(() => storage.works || telling(() => storage.commit()), RETRY_MS);
  // A phone may close a hidden tab without a word.
  document.onvisibilitychange = () => document.hidden && telling(() => storage.commit());
}

const api = findApi();
if (api) await playOn(new Connection(api));
else {
  const storage = new SiteStorage();
  storage.saved = "No course platform found. Saved in this browser only.";
  await showPlayable(storage);
}
