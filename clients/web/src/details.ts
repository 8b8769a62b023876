/** A segment's measured facts, and hits as a spreadsheet. */

import type { IndexedField, Segment } from "v1/matching_pb";
import { numbers } from "./api";
import { amount, definitions, element } from "./dom";
import type { Highlight } from "./field";
import { POINTS } from "./ribbons";

export function facts(
  { id, families, measures, scalars }: Segment,
  field: IndexedField,
): HTMLElement[] {
  const length = field.geographic ? "km" : field.axes[0].unit;
  const pairs: [string, string][] = [
    ["length", amount(measures.length, length)],
    ["speed", amount(measures.speed, field.speedUnit)],
    ["turns", measures.turns.toFixed(2)],
  ];
  if (families.includes("vortex")) {
    const seen = field.axes.length === 3 ? ` from +${field.axes[measures.axis].name}` : "";
    pairs.push(
      ["radius", amount(measures.radius, length)],
      ["sense", `${measures.spin > 0 ? "counter" : ""}clockwise${seen}`],
    );
  }
  for (const { name, unit } of field.variables.filter(
    ({ name }) => !field.components.includes(name),
  )) {
    pairs.push([name, Number.isFinite(scalars[name]) ? amount(scalars[name], unit) : "missing"]);
  }
  return [
    element("strong", "", `Segment ${id}: ${families.join(", ") || "no clear family"}`),
    element("dl", "", ...definitions(pairs)),
  ];
}

export function asCsv(highlights: Highlight[], field: IndexedField): Blob {
  // A spreadsheet would run a cell that starts like a formula.
  const text = (cell: string) => `"${cell.replace(/^\s*[=+\-@]/, "'$&").replaceAll('"', '""')}"`;
  const d = field.axes.length;
  const rows = highlights.flatMap(({ query, hits }) =>
    hits.flatMap(({ id, score, points }) => {
      const all = numbers(points);
      return Array.from({ length: POINTS }, (_, i) => [
        text(query),
        id,
        score.toFixed(3),
        i,
        ...all.subarray(i * d, (i + 1) * d),
      ]);
    }),
  );
  const header = [
    "query",
    "segment",
    "score",
    "point",
    ...field.axes.map(({ name }) => text(name)),
  ];
  return new Blob(
    [header, ...rows].map((row) => `${row.join(",")}\n`),
    { type: "text/csv" },
  );
}
