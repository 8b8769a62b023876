import { quantileSorted } from "d3-array";
import { interpolateMagma, interpolateViridis } from "d3-scale-chromatic";
import { Color, ColorManagement, DataTexture, LinearFilter } from "three";
import type { Numbers } from "./api";

ColorManagement.enabled = false; // Every colour here is sRGB, from start to finish.

export const PAPER = "#0b1018";
export const SOLID = "#59636f";
/** None is near a colour of viridis. */
export const HIGHLIGHTS = ["#ff7a45", "#ff6fd8", "#ffc08a", "#ff4d5e", "#b79cff", "#8fe6ff"];

export interface Scale {
  title: string;
  low: number;
  high: number;
  map: ColourMap;
  /** Of a dimmed layer, whose legend is dimmed to match. */
  opacity?: number;
}

export class ColourMap {
  readonly texture: DataTexture;

  constructor(readonly at: (share: number) => string) {
    const pixels = Array.from({ length: 256 }, (_, i) => [...new Color(at(i / 255)).toArray(), 1]);
    this.texture = new DataTexture(
      Uint8Array.from(pixels.flat(), (part) => Math.round(255 * part)),
      256,
      1,
    );
    Object.assign(this.texture, { magFilter: LinearFilter, needsUpdate: true });
  }
}

export const VIRIDIS = new ColourMap(interpolateViridis);
/** For lines, which viridis' darkest end would lose against the page. */
export const BRIGHT_VIRIDIS = new ColourMap((share) => interpolateViridis(0.25 + 0.75 * share));
export const MAGMA = new ColourMap(interpolateMagma);

/** The bulk of the values, so that a few outliers do not wash the picture out. */
export function range(values: Numbers): [number, number] {
  const stride = Math.ceil(values.length / 20_000);
  const sorted = Array.from(
    values.filter((value, i) => i % stride === 0 && Number.isFinite(value)).sort(),
  );
  const [low, high] = [0.003, 0.997].map((share) => quantileSorted(sorted, share) ?? 0);
  return [low, high > low ? high : low + 1];
}
