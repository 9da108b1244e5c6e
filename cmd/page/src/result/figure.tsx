import { useEffect, useRef, useState } from "preact/hooks";
import type { Chart } from "../engine/protocol";
import { draw, inksOf } from "./plot";

/** A chart is only a sketch, so it prints no number but the engine's; its table is beside it. */
export function Figure({ chart, marked }: { chart: Chart; marked?: number }) {
  const canvas = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(Math.round(entry?.contentRect.width ?? 0)));
    if (canvas.current) observer.observe(canvas.current);
    return () => observer.disconnect();
  }, []);
  useEffect(() => {
    if (width === 0) return;
    const drawing = draw(chart, width, marked);
    drawing.setAttribute("aria-hidden", "true");
    canvas.current?.replaceChildren(drawing);
  }, [chart, width, marked]);
  return (
    <figure>
      {chart.kind === "map" && <p class="note">{chart.title}</p>}
      <div ref={canvas} role="img" aria-label={`Chart: ${chart.title}`} />
      {chart.series.length > 1 && (
        <figcaption>
          {inksOf(chart).map(({ name, colour, dashes }, i) => (
            <span key={i}>
              <svg width="26" height="10" aria-hidden="true">
                <line x2="26" y1="5" y2="5" stroke={colour} stroke-width={dashes === undefined ? 10 : 3} stroke-dasharray={dashes} />
              </svg>
              {name}
            </span>
          ))}
        </figcaption>
      )}
    </figure>
  );
}
