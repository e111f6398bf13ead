import { useState } from "preact/hooks";

interface Props {
  label: string;
  /** What a second press would do. */
  question: string;
  confirmed(): void;
}

/** A button for what cannot be undone. It asks first, and a double click is no answer. */
export function Confirm({ label, question, confirmed }: Props) {
  const [isAsking, setAsking] = useState(false);
  return (
    <button
      type="button"
      class={isAsking ? "link alarming" : "link"}
      aria-live="polite"
      onBlur={() => setAsking(false)}
      onClick={({ detail }) => {
        if (detail > 1) return;
        setAsking(!isAsking);
        if (isAsking) confirmed();
      }}
    >
      {isAsking ? question : label}
    </button>
  );
}
