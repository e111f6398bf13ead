import { useState } from "preact/hooks";
import { Button } from "../button";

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
    <Button
      look="link"
      kind={isAsking && "alarming"}
      label={isAsking ? question : label}
      once
      aria-live="polite"
      onBlur={() => setAsking(false)}
      press={() => {
        setAsking(!isAsking);
        if (isAsking) confirmed();
      }}
    />
  );
}
