import type { Setup } from "../../protocol";
import { Face } from "../card";
import type { Draft } from "./draft";

const SHOWPIECE = ["JC", "QD", "KH", "AS", "2H"];

/** The name, the statistics, and the games to choose from. */
export function Games({ setup, draft }: { setup: Setup; draft: Draft }) {
  return (
    <div class="games">
      <div class="hero">
        <div class="showpiece">
          {SHOWPIECE.map((card, n) => (
            <span key={card} style={`--n:${n - 2}`}>
              <Face card={card} />
            </span>
          ))}
        </div>
        <h3>President</h3>
        <p>Empty your hand first, and rule the next round.</p>
      </div>
      <div class="presets scroll" role="radiogroup" aria-label="Game">
        {setup.presets.map((game) => {
          const isChosen = game === draft.game;
          const isVariant = isChosen ? draft.isVariant : draft.variantOf(game);
          const name = isVariant ? `${game.label} variant` : game.label;
          return (
            <label key={game.name}>
              <input
                type="radio"
                name="preset"
                aria-label={name}
                aria-description={game.blurb}
                checked={isChosen}
                // A click on the chosen game counts too, and brings back the rules built on it.
                onClick={() => draft.choose(game)}
              />
              <b>{name}</b>
              <small>{game.blurb}</small>
            </label>
          );
        })}
      </div>
      <dl class="stats">
        {setup.stats.map(({ label, value }) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
