/** A live field and its uncertainty, side by side at a stream's query points. */

import { min, quantile } from "d3-array";
import Delaunator from "delaunator";
import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  DoubleSide,
  Mesh,
  Points,
  ShaderMaterial,
  Vector3,
} from "three";
import type { Model } from "v1/reconstruction_pb";
import type { Numbers } from "./api";
import { coastlines, outline, shares } from "./backdrop";
import { type ColourMap, MAGMA, type Scale, VIRIDIS } from "./colours";
import { annotate } from "./labels";
import type { Stage } from "./stage";

const WIDEST_TRIANGLE = 3; // In units of its corners' usual edge. A wider one spans a wall.

export class Panels {
  private readonly low: number[];
  private readonly box: Vector3;
  private readonly shift: Vector3;
  private readonly panels: (Mesh | Points)[];
  private scales: Scale[] = [];

  constructor(
    private readonly stage: Stage,
    at: Numbers,
    private readonly model: Model,
  ) {
    const d = model.axes.length;
    this.low = model.axes.map((_, axis) => min(at.filter((_, i) => i % d === axis)) ?? 0);
    const points = this.located(at);
    this.box = new Box3().setFromPoints(points).max;
    this.shift =
      d === 2 && this.box.x > this.box.y
        ? new Vector3(0, this.box.y + 0.07 * this.box.x)
        : new Vector3(1.15 * this.box.x || 1);
    const triangles = d === 2 ? triangulated(points) : [];
    this.panels = [VIRIDIS, MAGMA].map((map) => panel(points, triangles, map));
    stage.clear();
    stage.look(this.box.clone().add(this.shift));
    this.panels.forEach((each, n) => {
      each.position.copy(this.corner(n));
      stage.add(each.add(outline(this.box)));
      if (model.geographic && d === 2)
        coastlines(this.low, this.box).then((coasts) => each.add(coasts));
    });
  }

  /** From the stream's coordinates to those of a panel. */
  located(numbers: Numbers): Vector3[] {
    const d = this.low.length;
    return Array.from(
      { length: numbers.length / d },
      (_, n) => new Vector3(...this.low.map((low, axis) => numbers[n * d + axis] - low)),
    );
  }

  /** The field's panel is the upper or the left one. */
  corner(panel: number): Vector3 {
    return this.shift.clone().multiplyScalar(this.shift.y ? 1 - panel : panel);
  }

  paint(layers: Numbers[], scales: Scale[]) {
    this.panels.forEach(({ geometry }, n) => {
      const attribute = geometry.getAttribute("share") as BufferAttribute;
      attribute.set(shares(layers[n], scales[n])).needsUpdate = true;
    });
    this.stage.redraw();
    if (scales !== this.scales) {
      this.scales = scales;
      this.annotate();
    }
  }

  annotate() {
    const top = new Vector3(0, this.box.y, this.box.z);
    const captions = ["Reconstructed", "Uncertainty"].map((text, n): [string, Vector3] => [
      text,
      this.corner(n).add(top),
    ]);
    annotate(this.stage, {
      axes: this.model.axes,
      low: this.low,
      box: this.box,
      scales: this.scales,
      key: [],
      captions,
    });
  }
}

function triangulated(points: Vector3[]): number[] {
  const { triangles } = Delaunator.from(
    points,
    ({ x }) => x,
    ({ y }) => y,
  );
  const corners = Array.from({ length: triangles.length / 3 }, (_, n) => [
    ...triangles.subarray(3 * n, 3 * n + 3),
  ]);
  const widths = corners.map(([a, b, c]) =>
    Math.max(
      ...[
        [a, b],
        [b, c],
        [c, a],
      ].map(([i, j]) => points[i].distanceTo(points[j])),
    ),
  );
  const around: number[][] = points.map(() => []);
  corners.forEach((three, n) => {
    for (const corner of three) around[corner].push(widths[n]);
  });
  const usual = around.map((each) => quantile(each, 0.2) ?? 0);
  return corners
    .filter(
      (three, n) => widths[n] < WIDEST_TRIANGLE * Math.min(...three.map((corner) => usual[corner])),
    )
    .flat();
}

function panel(points: Vector3[], triangles: number[], map: ColourMap): Mesh | Points {
  const geometry = new BufferGeometry().setFromPoints(points);
  geometry.setAttribute("share", new BufferAttribute(new Float32Array(points.length), 1));
  const material = new ShaderMaterial({
    uniforms: { map: { value: map.texture } },
    vertexShader: `attribute float share; varying float tint;
      void main() { tint = share; gl_PointSize = 5.0; gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }`,
    fragmentShader: `uniform sampler2D map; varying float tint;
      void main() { if (tint < -0.01) discard; gl_FragColor = texture2D(map, vec2(tint, 0.5)); }`,
    side: DoubleSide,
  });
  return triangles.length
    ? new Mesh(geometry.setIndex(triangles), material)
    : new Points(geometry, material);
}
