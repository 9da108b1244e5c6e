import { barX, cell, dot, gridX, gridY, line, plot, rectY, ruleX, ruleY, text, type PlotOptions } from "@observablehq/plot";
import type { Chart } from "../engine/protocol";

const colours = 6;
const dashPatterns = ["none", "7 4", "2 4", "10 4 2 4"];

interface Ink {
  name: string;
  colour: string;
  /** Only lines have these. */
  dashes?: string;
}

export function inksOf({ kind, series }: Chart): Ink[] {
  const hasLines = kind === "lines" || kind === "histogram";
  let taken = 0;
  return series.map(({ name }) => {
    if (name === "safe") return { name, colour: "var(--safe)", dashes: hasLines ? "none" : undefined };
    const dashes = dashPatterns[(taken + Math.floor(taken / colours)) % dashPatterns.length];
    return { name, colour: `var(--ink-${taken++ % colours})`, dashes: hasLines ? dashes : undefined };
  });
}

function pointsOf(chart: Chart) {
  const inks = inksOf(chart);
  return chart.series.map(({ x, y, labels }, series) => ({
    ink: inks[series],
    points: y.map((height, i) => ({ x: x[i] ?? (chart.kind === "bars" ? i : NaN), y: height ?? NaN, label: labels[i] ?? "", series })),
  }));
}

const percent = (share: number) => `${Number((100 * share).toPrecision(6))}%`;
const shortened = (name = "") => (name.length > 16 ? `${name.slice(0, 15)}…` : name);
const marginFor = (names: string[]) => 16 + 7.5 * Math.max(...names.map((name) => shortened(name).length));

function bars(chart: Chart): PlotOptions {
  const all = pointsOf(chart);
  return {
    height: 44 + chart.categories.length * (12 + 16 * all.length),
    marginLeft: marginFor(chart.categories),
    marginRight: 60,
    x: { label: chart.yLabel, ticks: 4, tickFormat: chart.isChance ? percent : undefined },
    y: { axis: null, type: "band" },
    fy: { label: null, tickFormat: (i: number) => shortened(chart.categories[i]) },
    marks: [
      gridX({ ticks: 4 }),
      ...all.flatMap(({ ink, points }) => [
        barX(points, { x: "y", y: "series", fy: "x", fill: ink?.colour }),
        text(points, { x: ({ y }: { y: number }) => Math.max(y, 0), y: "series", fy: "x", text: "label", textAnchor: "start", dx: 4 }),
      ]),
    ],
  };
}

function curves(chart: Chart, marked?: number): PlotOptions {
  const [mostBars, mostDots, invisible] = [120, 40, 1e-4];
  const all = pointsOf(chart);
  if (chart.kind === "histogram") {
    for (const series of all) {
      const peak = series.points.reduce((most, { y }) => (y > most ? y : most), 0);
      const isSeen = ({ y }: { y: number }) => y > invisible * peak;
      series.points = series.points.slice(series.points.findIndex(isSeen), series.points.findLastIndex(isSeen) + 1);
    }
  }
  const isWhole = all.every(({ points }) => points.every(({ x }) => Number.isInteger(x) || Number.isNaN(x)));
  return {
    height: 260,
    marginLeft: 56,
    marginTop: 28,
    x: {
      label: chart.xLabel,
      inset: 8,
      tickSize: 0,
      tickSpacing: 50,
      tickFormat: isWhole ? (x: number) => (Number.isInteger(x) ? x : "") : undefined,
    },
    y: { label: chart.yLabel, nice: true, ticks: 5, tickFormat: chart.isChance ? percent : undefined },
    marks: [
      gridY({ ticks: 5 }),
      ruleY([0], { strokeOpacity: 0.5 }),
      ruleX(marked === undefined ? [] : [marked], { stroke: "var(--gold)", strokeWidth: 16, strokeOpacity: 0.25 }),
      ...all.map(({ ink, points }) =>
        chart.kind === "histogram" && all.length === 1 && points.length <= mostBars
          ? rectY(points, { x1: ({ x }: { x: number }) => x - 0.42, x2: ({ x }: { x: number }) => x + 0.42, y: "y", fill: ink?.colour })
          : [
              line(points, { x: "x", y: "y", stroke: ink?.colour, strokeWidth: 2.5, strokeDasharray: ink?.dashes }),
              dot(points.length <= mostDots ? points : [], { x: "x", y: "y", fill: ink?.colour }),
            ],
      ),
    ],
  };
}

function map(chart: Chart): PlotOptions {
  const mostTicks = 10;
  const axis = (label: string, names: string[]) => ({
    label,
    type: "band" as const,
    domain: [...names.keys()],
    ticks: [...names.keys()].filter((i) => i % Math.ceil(names.length / mostTicks) === 0),
    tickFormat: (i: number) => shortened(names[i]),
  });
  return {
    height: 60 + Math.min(26 * chart.rows.length, 260),
    marginLeft: 24 + marginFor(chart.rows),
    padding: 0,
    x: axis(chart.xLabel, chart.categories),
    y: { ...axis(chart.yLabel, chart.rows), reverse: true },
    marks: pointsOf(chart).map(({ ink, points }) => cell(points, { x: "x", y: "y", fill: ink?.colour })),
  };
}

export function draw(chart: Chart, width: number, marked?: number): Element {
  const options = { bars, map, lines: curves, histogram: curves }[chart.kind](chart, marked);
  return plot({ width, marginBottom: 40, style: { fontSize: "12px", fontFamily: "inherit" }, ...options });
}
