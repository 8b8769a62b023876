/** What lies behind the streamlets: a coloured surface, walls, the box, and coastlines. */

import {
  BoxGeometry,
  BufferAttribute,
  BufferGeometry,
  Color,
  DataTexture,
  DoubleSide,
  EdgesGeometry,
  FloatType,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  RedFormat,
  ShaderMaterial,
  Vector3,
} from "three";
import { mesh } from "topojson-client";
import type { Numbers } from "./api";
import { type Scale, SOLID } from "./colours";

/** Stands for NaN, which not every GPU can test for. */
export const MISSING = -1e6;

export function shares(values: Numbers, { low, high }: Scale): Float32Array {
  return Float32Array.from(values, (value) =>
    Number.isNaN(value) ? MISSING : Math.max((value - low) / (high - low), 0),
  );
}

export function slice(
  values: Numbers,
  [rows, columns]: number[],
  [corner, across, up]: Vector3[],
  scale: Scale,
  solid: boolean,
) {
  const texture = new DataTexture(shares(values, scale), columns, rows, RedFormat, FloatType);
  texture.needsUpdate = true;
  const uv = [
    [0, 0],
    [1, 0],
    [0, 1],
    [1, 1],
  ];
  const geometry = new BufferGeometry().setFromPoints(
    uv.map(([u, v]) => corner.clone().addScaledVector(across, u).addScaledVector(up, v)),
  );
  geometry
    .setAttribute("uv", new BufferAttribute(new Float32Array(uv.flat()), 2))
    .setIndex([0, 1, 2, 2, 1, 3]);
  const material = new ShaderMaterial({
    uniforms: {
      shares: { value: texture },
      map: { value: scale.map.texture },
      opacity: { value: 1 },
      wall: { value: [...new Color(SOLID).toArray(), solid ? 0 : 1] },
    },
    vertexShader:
      "varying vec2 at; void main() { at = uv; gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }",
    fragmentShader: `uniform sampler2D shares, map; uniform float opacity; uniform vec4 wall; varying vec2 at;
      void main() { float share = texture2D(shares, at).r; gl_FragColor = share < 0.0 ? wall : vec4(texture2D(map, vec2(share, 0.5)).rgb, opacity); }`,
    transparent: true,
    depthTest: false,
    side: DoubleSide,
  });
  return Object.assign(new Mesh(geometry, material), { renderOrder: -2, userData: { texture } });
}

export function vectors(numbers: ArrayLike<number>, d: number): Vector3[] {
  return Array.from(
    { length: numbers.length / d },
    (_, n) => new Vector3(numbers[n * d], numbers[n * d + 1], d === 3 ? numbers[n * d + 2] : 0),
  );
}

function lines(geometry: BufferGeometry, color: string, opacity: number) {
  return Object.assign(
    new LineSegments(
      geometry,
      new LineBasicMaterial({ color, opacity, transparent: true, depthTest: false }),
    ),
    { renderOrder: -1 },
  );
}

export function outline(box: Vector3) {
  const edges = new EdgesGeometry(new BoxGeometry(...box.toArray()));
  return lines(edges.translate(box.x / 2, box.y / 2, box.z / 2), "#8794a6", 0.55);
}

/** Edges in 2-D. In 3-D, glass that shows most where it is seen edge-on. */
export function walls(numbers: Numbers, d: number) {
  const geometry = new BufferGeometry().setFromPoints(vectors(numbers, d));
  if (d === 2) return lines(geometry, "#dfe6ee", 0.9);
  geometry.computeVertexNormals();
  const glass = new ShaderMaterial({
    vertexShader: `varying float facing; void main() { vec4 at = modelViewMatrix * vec4(position, 1.0);
      facing = abs(dot(normalize(normalMatrix * normal), normalize(at.xyz))); gl_Position = projectionMatrix * at; }`,
    fragmentShader:
      "varying float facing; void main() { gl_FragColor = vec4(0.72, 0.8, 0.9, 0.035 + 0.2 * pow(1.0 - facing, 3.0)); }",
    transparent: true,
    depthTest: false,
    side: DoubleSide,
    forceSinglePass: true,
  });
  return new Group().add(Object.assign(new Mesh(geometry, glass), { renderOrder: -1 }));
}

let land: Promise<number[][][]> | undefined;

export async function coastlines([west, south]: number[], box: Vector3) {
  land ??= fetch("land.json").then(async (reply) => mesh(await reply.json()).coordinates);
  const shores = await land.catch((error) => {
    land = undefined;
    throw error;
  });
  const ends = shores.flatMap((shore) => {
    const points = shore.map(
      ([lon, lat]) => new Vector3((((lon - west) % 360) + 360) % 360, lat - south),
    );
    const shown = ({ x, y }: Vector3) => x <= box.x && y >= 0 && y <= box.y && y + south > -89;
    return points
      .slice(1)
      .flatMap((b, i) =>
        shown(b) && shown(points[i]) && b.distanceTo(points[i]) < 5 ? [points[i], b] : [],
      );
  });
  return lines(new BufferGeometry().setFromPoints(ends), "#ffffff", 0.75);
}
