/** Ticks, legends and the key, on a canvas of their own so that a saved picture has them too. */

import { ticks } from "d3-array";
import { Vector3 } from "three";
import type { Quantity } from "v1/flow_pb";
import type { Scale } from "./colours";
import { amount, byId, titled } from "./dom";
import type { Stage } from "./stage";

const BAR = { width: 220, height: 9, gap: 50 };

export interface Annotations {
  axes: Quantity[];
  low: number[];
  box: Vector3;
  scales: Scale[];
  key: [text: string, colour: string][];
  captions?: [text: string, at: Vector3][];
}

export const labels = byId<HTMLCanvasElement>("labels");

export function annotate(stage: Stage, notes?: Annotations) {
  const screen = stage.uniforms.screen.value;
  Object.assign(labels, {
    width: screen.x * devicePixelRatio,
    height: screen.y * devicePixelRatio,
  });
  labels.ariaLabel =
    notes?.scales
      .map((each) => `${each.title} from ${amount(each.low)} to ${amount(each.high)}`)
      .join("; ") ?? "";
  const pen = labels.getContext("2d");
  if (!pen || !notes) return;
  pen.scale(devicePixelRatio, devicePixelRatio);
  Object.assign(pen, {
    font: "12px system-ui, sans-serif",
    textBaseline: "middle",
    textAlign: "center",
    fillStyle: "#aab6c6",
    shadowColor: "#0b1018",
    shadowBlur: 3,
  });
  notes.axes.forEach((_, axis) => {
    drawAxis(pen, stage, notes, axis);
  });
  notes.scales.forEach((scale, n) => {
    drawScale(pen, scale, 24 + n * (BAR.width + BAR.gap), screen.y - 36);
  });
  Object.assign(pen, { font: "600 14px system-ui, sans-serif", textAlign: "left" });
  for (const [text, at] of notes.captions ?? [])
    pen.fillText(text, stage.onScreen(at).x, stage.onScreen(at).y - 12);
  notes.key.forEach(([text, colour], n) => {
    pen.fillStyle = colour;
    pen.fillRect(24, 25 + 22 * n, 18, 3);
    pen.fillText(text, 50, 26 + 22 * n);
  });
}

/** Along the edge of the box that is lowest on the screen, or for the upright axis, leftmost. */
function drawAxis(
  pen: CanvasRenderingContext2D,
  stage: Stage,
  { axes, low, box }: Annotations,
  axis: number,
) {
  const [length, upright] = [box.getComponent(axis), axis === axes.length - 1];
  const at = (corner: Vector3, along: number) =>
    stage.onScreen(corner.clone().setComponent(axis, along));
  const rank = (corner: Vector3) =>
    upright ? at(corner, length / 2).x : -at(corner, length / 2).y;
  const [edge] = [0, 1, 2, 3]
    .map((n) => new Vector3(n & 1, n >> 1, 0).multiply(box))
    .sort((a, b) => rank(a) - rank(b));
  const [middle, run] = [at(edge, length / 2), at(edge, length).sub(at(edge, 0))];
  const outward = run.clone().set(-run.y, run.x).normalize();
  if (outward.dot(middle.clone().sub(stage.onScreen(box.clone().divideScalar(2)))) < 0)
    outward.negate();
  const gap = 14 + 8 * Math.abs(outward.x);
  for (const tick of ticks(
    low[axis],
    low[axis] + length,
    Math.min(Math.max(run.length() / 110, 2), 60),
  )) {
    const { x, y } = at(edge, tick - low[axis]).addScaledVector(outward, gap);
    pen.fillText(String(tick), x, y);
  }
  const { x, y } = middle.addScaledVector(outward, 2.2 * gap);
  pen.save();
  pen.translate(x, y);
  pen.rotate(upright ? -Math.PI / 2 : 0);
  pen.fillText(titled(axes[axis].name, axes[axis].unit), 0, 0);
  pen.restore();
}

function drawScale(
  pen: CanvasRenderingContext2D,
  { title, low, high, map, opacity }: Scale,
  x: number,
  y: number,
) {
  pen.fillText(title, x + BAR.width / 2, y - 11);
  for (const tick of ticks(low, high, 4)) {
    const text = high - low < Math.abs(tick) / 50 ? String(tick) : amount(tick);
    pen.fillText(text, x + (BAR.width * (tick - low)) / (high - low), y + BAR.height + 11);
  }
  const gradient = pen.createLinearGradient(x, 0, x + BAR.width, 0);
  for (let stop = 0; stop <= 32; stop++) gradient.addColorStop(stop / 32, map.at(stop / 32));
  pen.save();
  Object.assign(pen, { fillStyle: gradient, globalAlpha: opacity ?? 1 });
  pen.fillRect(x, y, BAR.width, BAR.height);
  pen.restore();
}
