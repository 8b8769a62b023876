/** One indexed field on the stage, with its highlighted segments. */

import { Group, type Object3D, Vector2, type Vector3 } from "three";
import type { GetSceneResponse, IndexedField, Segment } from "v1/matching_pb";
import { type Numbers, numbers } from "./api";
import { coastlines, outline, slice, vectors, walls } from "./backdrop";
import { BRIGHT_VIRIDIS, range, type Scale, VIRIDIS } from "./colours";
import { amount, titled } from "./dom";
import { annotate } from "./labels";
import { type Curve, curvesOf, type Look, ribbons } from "./ribbons";
import type { Stage } from "./stage";

const PICK_PIXELS = 14;

export interface Highlight {
  query: string;
  colour: string;
  hits: Segment[];
}

export class FieldView {
  readonly field: IndexedField;
  readonly box: Vector3;
  private readonly background: Curve[];
  private readonly streamlets: ReturnType<typeof ribbons>;
  private readonly speeds: Scale;
  private overlay?: {
    mesh: ReturnType<typeof slice>;
    values: Numbers;
    shape: number[];
    scale: Scale;
  };
  private highlights: Highlight[] = [];
  private highlighted?: Object3D;

  constructor(
    private readonly stage: Stage,
    scene: GetSceneResponse,
    count: number,
  ) {
    const field = scene.field as IndexedField;
    const d = field.axes.length;
    this.field = field;
    [this.box] = vectors(
      field.high.map((high, axis) => high - field.low[axis]),
      d,
    );
    this.background = curvesOf(
      numbers(scene.lines),
      Array(d).fill(0),
      scene.ids,
      scene.speeds,
      field.geographic,
    );
    this.speeds = {
      title: titled("speed", field.speedUnit),
      low: 0,
      high: range(Float32Array.from(scene.speeds))[1],
      map: BRIGHT_VIRIDIS,
    };
    const look =
      d === 3
        ? { colour: this.speeds, width: 1.3, reach: 0.075 }
        : { colour: "#ffffff", width: 1.1, reach: 0.016 };
    this.streamlets = this.draw(this.background, { ...look, opacity: 1, count });
    stage.clear();
    stage.look(this.box);
    stage.add(outline(this.box), walls(numbers(scene.walls), d), this.streamlets);
    if (field.geographic)
      coastlines(field.low, this.box).then((coasts) => this.streamlets.parent && stage.add(coasts));
  }

  /** With no scene, there is no overlay. */
  setOverlay(name: string, scene?: GetSceneResponse) {
    this.stage.remove(this.overlay?.mesh);
    this.overlay = undefined;
    if (scene?.slice) {
      const [values, shape] = [numbers(scene.slice), scene.slice.shape.map(Number)];
      const unit =
        this.field.variables.find((each) => each.name === name)?.unit ?? this.field.speedUnit;
      const [low, high] = range(values);
      const scale = { title: titled(name, unit), low, high, map: VIRIDIS };
      const mesh = slice(
        values,
        shape,
        vectors(numbers(scene.frame), this.field.axes.length),
        scale,
        this.stage.solid,
      );
      this.overlay = { mesh, values, shape, scale };
      this.stage.add(mesh);
    }
    this.restyle();
  }

  highlight(highlights: Highlight[], selected?: Segment) {
    this.stage.remove(this.highlighted);
    const layers = highlights.flatMap(({ colour, hits }) => {
      const curves = this.curves(hits);
      return [
        this.draw(curves, { colour: "#0b1018", width: 4, opacity: 0.55 }),
        this.draw(curves, { colour, width: 2, opacity: 0.95 }),
        this.draw(curves, {
          colour: "#ffffff",
          width: 3.4,
          opacity: 0.9,
          count: 3 * curves.length,
          reach: 0.008,
        }),
      ];
    });
    layers.push(
      this.draw(this.curves(selected ? [selected] : []), {
        colour: "#ffffff",
        width: 4,
        opacity: 1,
      }),
    );
    this.highlighted = new Group().add(
      ...layers.map((layer, n) => Object.assign(layer, { renderOrder: n + 1 })),
    );
    this.highlights = highlights;
    this.stage.add(this.highlighted);
    this.restyle();
  }

  annotate() {
    const scales = [
      ...(this.overlay ? [this.overlay.scale] : []),
      ...(this.stage.solid ? [this.speeds] : []),
    ];
    const key = this.highlights.map(({ query, colour }): [string, string] => [query, colour]);
    annotate(this.stage, {
      axes: this.field.axes,
      low: this.field.low,
      box: this.box,
      scales,
      key,
    });
  }

  /** The id of the segment nearest a click. Highlighted ones come first. */
  pick(event: MouseEvent): number | undefined {
    const click = new Vector2(event.offsetX, event.offsetY);
    for (const curves of [
      this.curves(this.highlights.flatMap(({ hits }) => hits)),
      this.background,
    ]) {
      const gaps = curves.map(({ points }) =>
        Math.min(...points.map((point) => this.stage.onScreen(point).distanceTo(click))),
      );
      const least = gaps.reduce((a, b) => Math.min(a, b), PICK_PIXELS);
      if (least < PICK_PIXELS) return curves[gaps.indexOf(least)].id;
    }
    return undefined;
  }

  valueUnder(event: MouseEvent): string {
    const touched = this.overlay && this.stage.under(event, this.overlay.mesh);
    if (!this.overlay || !touched?.uv) return "";
    const [rows, columns] = this.overlay.shape;
    const value =
      this.overlay.values[
        Math.floor(touched.uv.y * rows) * columns + Math.floor(touched.uv.x * columns)
      ];
    const place = this.field.axes.map(
      ({ name }, axis) =>
        `${name} ${amount(this.field.low[axis] + touched.point.getComponent(axis))}`,
    );
    return `${Number.isFinite(value) ? `${this.overlay.scale.title}: ${amount(value)}` : "No fluid"} at ${place.join(", ")}`;
  }

  private restyle() {
    const dimmed = this.highlights.length > 0;
    const full = this.stage.solid && !this.overlay ? 1 : 0.6;
    this.streamlets.material.uniforms.opacity.value = dimmed ? 0.45 * full : full;
    if (this.overlay) {
      this.overlay.scale.opacity = dimmed ? 0.6 : 1;
      this.overlay.mesh.material.uniforms.opacity.value = this.overlay.scale.opacity;
    }
    this.annotate();
  }

  private curves(hits: Segment[]): Curve[] {
    return hits.flatMap((hit) =>
      curvesOf(
        numbers(hit.points),
        this.field.low,
        [hit.id],
        [hit.measures.speed],
        this.field.geographic,
      ),
    );
  }

  private draw(curves: Curve[], look: Look) {
    return ribbons(this.stage, curves, this.box, this.field.topSpeed, look);
  }
}
