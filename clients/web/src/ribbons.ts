/** Curves of 32 points, drawn whole or as streamlets that slide along them on the GPU. */

import {
  BufferAttribute,
  Color,
  DataTexture,
  DoubleSide,
  FloatType,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  Mesh,
  RGBAFormat,
  ShaderMaterial,
  Vector3,
} from "three";
import type { Scale } from "./colours";
import type { Stage } from "./stage";

export const POINTS = 32;
const CURVES_A_ROW = 64;

export interface Curve {
  id: number;
  points: Vector3[];
  speed: number;
}

export interface Look {
  width: number;
  colour: string | Scale;
  opacity: number;
  /** How many streamlets in all. With none, the curves are drawn whole. */
  count?: number;
  /** A streamlet's length, as a share of the box's diagonal. */
  reach?: number;
}

const VERTEX = `
uniform sampler2D curves; uniform float time, width; uniform vec2 screen;
attribute vec4 streamlet; // Its curve, its phase, its laps a second, and the share that it covers.
attribute float shade;
varying float across, strength, tint; varying vec3 place;

vec3 knot(int i) {
  int curve = int(streamlet.x);
  vec4 at = texelFetch(curves, ivec2(curve % ${CURVES_A_ROW} * ${POINTS} + clamp(i, 0, ${POINTS - 1}), curve / ${CURVES_A_ROW}), 0);
  return at.xyz;
}

void main() {
  bool whole = streamlet.z == 0.0;
  float lap = fract(streamlet.y + time * streamlet.z), span = streamlet.w;
  float along = whole ? position.x : lap * (1.0 - span) + position.x * span;
  float at = along * ${POINTS - 1}.0; int i = min(int(at), ${POINTS - 2}); float t = at - float(i);
  // A Catmull-Rom spline, or a coil of four turns would show its corners.
  vec3 b = knot(i), c = knot(i + 1);
  vec3 m = i == 0 ? c - b : (c - knot(i - 1)) / 2.0, n = i == ${POINTS - 2} ? c - b : (knot(i + 2) - b) / 2.0;
  vec3 p = 3.0 * (c - b) - 2.0 * m - n, q = 2.0 * (b - c) + m + n;
  place = b + t * (m + t * (p + t * q));
  mat4 view = projectionMatrix * modelViewMatrix;
  vec4 here = view * vec4(place, 1.0), ahead = view * vec4(m + t * (2.0 * p + 3.0 * t * q), 0.0);
  vec2 heading = (ahead.xy * here.w - here.xy * ahead.w) * screen;
  heading /= max(abs(heading.x), abs(heading.y)) + 1e-30;
  heading = normalize(heading + 1e-9);
  float taper = whole ? 1.0 : 0.45 + 0.55 * position.x;
  gl_Position = here + vec4(vec2(-heading.y, heading.x) * position.y * (width * taper + 1.0) / screen * here.w, 0.0, 0.0);
  across = position.y; tint = shade;
  strength = whole ? 1.0 : position.x * smoothstep(0.0, 0.12, lap) * smoothstep(1.0, 0.88, lap);
}`;

const FRAGMENT = `
uniform sampler2D map; uniform vec3 colour; uniform bool mapped; uniform float opacity, width, east;
varying float across, strength, tint; varying vec3 place;
void main() {
  if (place.x < 0.0 || place.x > east) discard;
  float edge = clamp((1.0 - abs(across)) * (width + 1.0) / 2.0, 0.0, 1.0);
  float boldness = mapped ? clamp(0.3 + tint, 0.3, 1.0) : 1.0; // Slow fluid would hide the fast.
  gl_FragColor = vec4(mapped ? texture2D(map, vec2(tint, 0.5)).rgb : colour, opacity * strength * edge * boldness);
}`;

export function ribbons(stage: Stage, curves: Curve[], box: Vector3, topSpeed: number, look: Look) {
  const rows = Math.ceil(curves.length / CURVES_A_ROW) || 1;
  const knots = new Float32Array(rows * CURVES_A_ROW * POINTS * 4);
  curves.forEach((curve, n) => {
    curve.points.forEach((point, i) => {
      point.toArray(knots, (n * POINTS + i) * 4);
    });
  });
  const texture = new DataTexture(knots, CURVES_A_ROW * POINTS, rows, RGBAFormat, FloatType);
  texture.needsUpdate = true;

  const count = curves.length && (look.count ?? curves.length);
  const [streamlets, shades] = [new Float32Array(4 * count), new Float32Array(count)];
  const scale = typeof look.colour === "string" ? undefined : look.colour;
  for (let n = 0; n < count; n++) {
    const { points, speed } = curves[n % curves.length];
    const share = (points[15].distanceTo(points[16]) * (POINTS - 1)) / box.length();
    // By the root of the speed, so that slow fluid is still seen to move.
    const laps = look.count
      ? Math.min((0.09 * Math.sqrt(speed / topSpeed)) / share, 0.6) + 1e-4
      : 0;
    const phase =
      (n % curves.length) * 0.618034 +
      Math.floor(n / curves.length) / Math.ceil(count / curves.length);
    streamlets.set(
      [n % curves.length, phase % 1, laps, Math.min((look.reach ?? 0) / share, 0.3)],
      4 * n,
    );
    shades[n] = scale ? (speed - scale.low) / (scale.high - scale.low) : 0;
  }

  const steps = look.count ? 6 : 4 * (POINTS - 1);
  const corners = Array.from({ length: steps + 1 }, (_, i) => [i / steps, -1, 0, i / steps, 1, 0]);
  const geometry = new InstancedBufferGeometry();
  geometry.setAttribute("position", new BufferAttribute(new Float32Array(corners.flat()), 3));
  geometry.setIndex(Array.from({ length: 2 * steps }, (_, i) => [i, i + 1, i + 2]).flat());
  geometry.setAttribute("streamlet", new InstancedBufferAttribute(streamlets, 4));
  geometry.setAttribute("shade", new InstancedBufferAttribute(shades, 1));
  geometry.instanceCount = count;
  const own = {
    curves: texture,
    map: scale?.map.texture ?? null,
    mapped: !!scale,
    colour: new Color(scale ? "white" : (look.colour as string)),
    width: look.width,
    opacity: look.opacity,
    east: box.x,
  };
  const uniforms = {
    ...stage.uniforms,
    ...Object.fromEntries(Object.entries(own).map(([name, value]) => [name, { value }])),
  };
  const material = new ShaderMaterial({
    uniforms,
    vertexShader: VERTEX,
    fragmentShader: FRAGMENT,
    transparent: true,
    depthTest: false,
    side: DoubleSide,
    forceSinglePass: true,
  });
  return Object.assign(new Mesh(geometry, material), {
    frustumCulled: false,
    userData: { texture },
  });
}

/** From (n, 32, d) numbers. On a map of the globe, one that crosses an edge comes in at the other. */
export function curvesOf(
  numbers: ArrayLike<number>,
  origin: number[],
  ids: number[],
  speeds: number[],
  wraps: boolean,
): Curve[] {
  const d = origin.length;
  return ids.flatMap((id, n) => {
    const points = Array.from({ length: POINTS }, (_, i) => {
      const [x, y, z] = origin.map((low, axis) => numbers[(n * POINTS + i) * d + axis] - low);
      return new Vector3(x, y, z ?? 0);
    });
    const shifts = [0, ...(wraps ? [-360, 360] : [])].filter(
      (shift) => !shift || points.some(({ x }) => x + shift > 0 && x + shift < 360),
    );
    return shifts.map((shift) => ({
      id,
      speed: speeds[n],
      points: shift ? points.map((point) => point.clone().setX(point.x + shift)) : points,
    }));
  });
}
