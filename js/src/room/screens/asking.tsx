/** The guests who wait for the host to let them in. */
import { useRef } from "preact/hooks";
import { DOUBLE_TAP_MS } from "../../browser";
import type { Asking as Guest } from "../../protocol";
import { Button } from "../../ui/button";
import type { Ask } from "../inbox";

export function Asking({ guests, ask }: { guests: Guest[]; ask: Ask }) {
  const answered = useRef(-Infinity);
  function answer(type: "let_in" | "turn_away", some: Guest[]) {
    // The next guest moves up under the finger, and must not get the rest of a double tap.
    if (performance.now() - answered.current < DOUBLE_TAP_MS) return;
    answered.current = performance.now();
    ask({ type, guests: some.map(({ id }) => id) });
  }
  return (
    <div role="alert" class="guests">
      {guests.length > 0 && (
        <div class="box asking">
          <h3>
            {guests.length > 1 ? `${guests.length} people ask` : "Somebody asks"} to be let in
            {guests.length > 1 && (
              <Button kind="small" label="Let all in" press={() => answer("let_in", guests)} />
            )}
          </h3>
          <ul class="seats scroll" aria-label="Guests">
            {guests.map((guest) => (
              <li key={guest.id}>
                <span class="name">{guest.name}</span>
                <small>
                  {guest.is_known
                    ? `says they are the ${guest.name} who was here, and would get that seat and those points`
                    : "is new, and would see a seat's hand"}
                </small>
                <span class="buttons">
                  <Button
                    kind="small main"
                    label="Let in"
                    name={`Let in: ${guest.name}`}
                    press={() => answer("let_in", [guest])}
                  />
                  <Button
                    kind="small"
                    label="Turn away"
                    name={`Turn away: ${guest.name}`}
                    press={() => answer("turn_away", [guest])}
                  />
                </span>
              </li>
            ))}
          </ul>
        </div>
      )}
    </div>
  );
}
