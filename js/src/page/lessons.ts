/** Which of a page's lessons is open, and the controls that change it. */
import { make, trayButton } from "./page";
import type { Previews } from "./preview";
import type { PythonTable } from "./python";
import type { PageStorage } from "./storage";

const WARNING =
  "Erase the marks and attempts of every lesson on this site, for the next learner? " +
  "To keep them, download them first with Hand in.";

/** `page` is the page's id. `connect` brings the menu to life, and returns the other controls. */
export function lessonControls(
  all: Previews[],
  firstName: string,
  page: string,
  storage: PageStorage,
) {
  const named = (name?: string) => all.find((lesson) => lesson.name === name);
  const linked = () => named(location.hash.slice(1) || undefined);
  const first = named(firstName) as Previews;
  const bookmark = `${page}/lesson`;
  const opening = linked() ?? named(storage.read()?.[bookmark]) ?? first;
  const menu = make("select", { ariaLabel: "Lesson", hidden: all.length < 2 });
  menu.append(...all.map(({ name }) => new Option("", name)));
  let followed: Previews | undefined;

  function showName({ name, section }: Previews) {
    menu.value = name;
    const heading = document.querySelector("h1");
    if (heading && section) document.title = heading.textContent = section;
  }

  /** Keeps the bookmark and the address on the lesson, so that a reload comes back to it. */
  function follow(now: Previews | undefined) {
    if (!now || now === followed) return;
    followed = now;
    showName(now);
    // A link to the puzzles must not open on the course, where its last visit ended.
    const hasStrayed = now.section !== first.section;
    if (!hasStrayed && all.length > 1) storage.write({ [bookmark]: now.name });
    if (hasStrayed || linked()) history.replaceState(null, "", `#${now.name}`);
  }

  function connect(python: PythonTable): HTMLElement[] {
    const open = (lesson?: Previews) =>
      lesson && python.send({ type: "open_lesson", lesson: lesson.name });
    menu.onchange = () => open(named(menu.value));
    window.onhashchange = () => open(linked());
    // Another tab or frame has started afresh, so this one must not show the last learner's work.
    storage.watch("learner", () => open(linked() ?? first));
    const { button, dialog } = startAfresh(() => {
      python.send({ type: "reset" });
      const bookmarks = Object.keys(storage.read() ?? {}).filter((key) => key.endsWith("/lesson"));
      storage.write(Object.fromEntries(bookmarks.map((key) => [key, null])));
      open(first);
    });
    python.watch(() => {
      follow(named(python.status?.lesson));
      button.hidden = !python.isRunning;
      all.forEach(({ name, snapshots: [{ heading }] }, n) => {
        const text = `${n + 1}. ${heading}${python.status?.finished.includes(name) ? " ✓" : ""}`;
        const option = menu.options[n];
        if (option && option.text !== text) option.text = text;
      });
    });
    return [button, dialog];
  }

  showName(opening);
  return { opening, menu, connect };
}

/** A button for a shared computer, which asks first. Sandboxed frames have no `confirm`. */
function startAfresh(erase: () => void) {
  const label = "Start afresh";
  const dialog = make(
    "dialog",
    { ariaLabel: label },
    make("p", {}, WARNING),
    make("button", { onclick: () => dialog.close() }, "Keep them"),
    make("button", { onclick: confirm }, "Erase"),
  );
  function confirm() {
    dialog.close();
    erase();
  }
  return { button: trayButton("erase", label, () => dialog.showModal()), dialog };
}
