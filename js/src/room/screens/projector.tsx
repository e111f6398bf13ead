/** The view for everyone to look at. It shows no hand, and grows with the screen. */
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import type { Invitation } from "../../protocol";
import { useSize } from "../../ui/felt/fit";
import { classes } from "../../words";
import { Code, Heading, hasBegun, isClass, type ScreenProps } from "./parts";
import { attendance, Ranking, Seats, Tables } from "./seats";

/** The size that it is laid out for. On a larger screen it is magnified. */
const WIDTH = 1080;
const HEIGHT = 600;

interface Props extends ScreenProps {
  cardTable: ComponentChildren;
  /** Only the host's own projector lets people in. */
  join?: Invitation;
}

export function Projector({ overview, ask, cardTable, join }: Props) {
  const screen = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(screen);
  const zoom = Math.max(Math.min(width / WIDTH, height / HEIGHT), 1);
  const { tables, table, game } = overview;
  const isUnderWay = hasBegun(overview);
  const watch = (index: number) => ask({ type: "watch", table: index });

  const lobby = (
    <div class="gathering">
      {join && (
        <div class="poster">
          <Code invitation={join} />
          <h3>Scan to join</h3>
          <p>{join.link}</p>
        </div>
      )}
      <div class="arrivals scroll" tabIndex={0}>
        <Heading title={game}>
          <span class="soft">{attendance(overview)}</span>
        </Heading>
        {isClass(overview) ? (
          <Tables overview={overview} />
        ) : (
          tables[0] && <Seats table={tables[0]} />
        )}
      </div>
    </div>
  );
  const side = (
    <div class="beside">
      {isClass(overview) && (
        <div class="numbers" role="group" aria-label="Tables">
          {tables.map(({ stage }, index) => (
            <button
              type="button"
              aria-label={`Table ${index + 1}`}
              aria-current={index === table}
              disabled={stage === "lobby"}
              onClick={() => watch(index)}
            >
              {index + 1}
            </button>
          ))}
        </div>
      )}
      <Ranking overview={overview} />
    </div>
  );
  return (
    <div ref={screen} class="projector">
      <div
        class={classes("magnified", isUnderWay && "match")}
        style={`width:${width / zoom}px;height:${height / zoom}px;scale:${zoom}`}
      >
        {isUnderWay
          ? (cardTable ?? <p class="card-table soft">Table {table + 1} has not started.</p>)
          : lobby}
        {isUnderWay && side}
      </div>
    </div>
  );
}
