/** A lesson's text: Markdown and mathematics as Python rendered them, or else plain paragraphs. */
import { type ComponentChild, h } from "preact";
import type { LessonState } from "../protocol";

type Markup = string | [tag: string, attributes: object, ...children: unknown[]];

export function Prose({ lesson, text }: { lesson: LessonState; text: string | null }) {
  const { markup = {} } = lesson;
  if (!text) return null;
  if (Object.hasOwn(markup, text)) return <>{markup[text]?.map(drawn)}</>;
  const paragraphs = text.split(/\n\s*\n/);
  return <>{paragraphs[1] ? paragraphs.map((paragraph) => <p>{paragraph}</p>) : text}</>;
}

function drawn(node: unknown): ComponentChild {
  const markup = node as Markup;
  if (typeof markup === "string") return markup;
  const [tag, attributes, ...children] = markup;
  return h(tag, attributes, children.map(drawn));
}
