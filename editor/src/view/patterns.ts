// The textures that stand in for the game's own: a pattern for each finish, drawn from noise.
import { DataArrayTexture, LinearMipmapLinearFilter, NearestMipmapNearestFilter } from 'three';
import { RepeatWrapping, Vector3, Vector4 } from 'three';
import { FINISHES, type Finish } from '../protocol';

const TEXELS = 16; // along a block
/** A pattern repeats after this many blocks, which must divide a section's side. */
export const PERIOD = 4;
/** Where a block is fewer pixels wide, little is left of its pattern but the mean. */
export const LEAST_PATTERN_PIXELS = TEXELS / 4;
const SIDE = PERIOD * TEXELS;

interface Texel {
  /** How much lighter than the block's colour it is. */
  shade?: number;
  /** It takes the finish's second colour. */
  second?: boolean;
  glows?: boolean;
  /** Scales the block's opacity, up to 2. At 0 it is a hole. */
  cover?: number;
}

/** `v` rises up the sides of a block. */
type Pattern = (u: number, v: number, isTop: boolean) => Texel;

/** From -1 to 1, and the same for all numbers with the same whole parts. */
function noise(a: number, b: number): number {
  let bits = Math.imul(a + 1, 0x9e3779b1) ^ Math.imul(b + 1, 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
  return (Math.imul(bits ^ (bits >>> 12), 0x297a2d39) >>> 16) / 32767.5 - 1;
}

const grain = (u: number, v: number) => 0.035 * noise(u / 2, v / 2);
const isMiddle = (n: number) => n % TEXELS >= 6 && n % TEXELS < 10;
const isBlade = (u: number, v: number, isTop: boolean) =>
  isTop ? noise(u, v) > 0.9 : v / SIDE < 0.45 + 0.65 * noise(u, 3);

const PATTERNS: Record<Finish, Pattern> = {
  grain: (u, v) => ({ shade: grain(u, v) }),
  smooth: () => ({}),
  planks: (u, v) => ({
    shade: v % 4 === 0 ? -0.13 : 0.02 + 0.05 * noise(((u + (v >> 2) * 7) % SIDE) / TEXELS, v / 4),
  }),
  bark: (u, v) => ({ shade: 0.11 * noise(u / 2, ((v + (u >> 1) * 5) % SIDE) / 12) }),
  bricks(u, v) {
    const along = (u + (v & 4)) % SIDE;
    return {
      shade: v % 4 === 0 || along % 8 === 0 ? -0.13 : 0.04 + 0.06 * noise(along / 8, v / 4),
    };
  },
  rubble: (u, v) => ({ shade: 0.12 * noise(((u + (v >> 2) * 3) % SIDE) / 5, v / 4) }),
  // A fence's shape is a solid panel, so its post and rails are only painted on.
  rails(u, v, isTop) {
    if (isMiddle(u) && (!isTop || isMiddle(v))) return { shade: 0.07 };
    return { shade: isTop || v % 8 >= 5 ? -0.05 : -0.38 };
  },
  foliage: (u, v) => ({ shade: 0.15 * noise(u / 2, v / 2) }),
  turf: (u, v, isTop) => ({
    shade: grain(u, v),
    second: !isTop && v % TEXELS < 11.5 + 1.5 * noise(u / 2, 0),
  }),
  glass: (u, v) => ({ cover: (u + 1) % TEXELS < 2 || (v + 1) % TEXELS < 2 ? 1.8 : 1 }),
  glow: (u, v) => ({ shade: grain(u, v), glows: true }),
  // From here on a side's pattern is stretched over its height.
  plant: (u, v, isTop) => ({ shade: 0.15 * noise(u, v / 8), cover: +isBlade(u, v, isTop) }),
  flower: (u, v, isTop) =>
    isTop || v / SIDE > 0.6
      ? { cover: +(noise(u / 2, v / (isTop ? 2 : 13)) > -0.2) }
      : { second: true, cover: +isBlade(u, v, isTop) },
  lantern: (_, v, isTop) =>
    isTop || v < 0.15 * SIDE || v > 0.85 * SIDE ? { second: true } : { glows: true },
  torch: (_, v, isTop) => (isTop || v > 0.7 * SIDE ? { glows: true } : { second: true }),
};

export const FIRST_STRETCHED = FINISHES.indexOf('plant');

const SECOND_COLOURS: Partial<Record<Finish, number[]>> = {
  turf: [134, 96, 63],
  flower: [79, 138, 52],
  lantern: [58, 61, 72],
  torch: [122, 90, 52],
};

export const secondColours = FINISHES.map((finish) =>
  new Vector3(...(SECOND_COLOURS[finish] ?? [])).divideScalar(255),
);

/** Two layers for each finish, its sides and its top, with a channel for each field of `Texel`. */
export function makePatterns(isSoftware: boolean): DataArrayTexture {
  const layers = 2 * FINISHES.length;
  const data = new Uint8Array(4 * SIDE * SIDE * layers);
  for (let layer = 0, at = 0; layer < layers; layer++) {
    const pattern = PATTERNS[FINISHES[layer >> 1]];
    for (let i = 0; i < SIDE * SIDE; i++) {
      const texel = pattern(i % SIDE, Math.floor(i / SIDE), layer % 2 === 1);
      data[at++] = 128 * (1 + (texel.shade ?? 0));
      data[at++] = texel.second ? 255 : 0;
      data[at++] = texel.glows ? 255 : 0;
      data[at++] = 128 * (texel.cover ?? 1);
    }
  }
  const texture = new DataArrayTexture(data, SIDE, SIDE, layers);
  texture.wrapS = texture.wrapT = RepeatWrapping;
  // Blending eight texels is free only on a graphics card.
  texture.minFilter = isSoftware ? NearestMipmapNearestFilter : LinearMipmapLinearFilter;
  texture.generateMipmaps = texture.needsUpdate = true;
  return texture;
}

/** The mean texel of each layer. */
export function meansOf({ image }: DataArrayTexture): Vector4[] {
  const data = image.data as Uint8Array;
  return Array.from({ length: image.depth }, (_, layer) => {
    const [sum, texel] = [new Vector4(0, 0, 0, 0), new Vector4()];
    for (let i = 0; i < SIDE * SIDE; i++)
      sum.add(texel.fromArray(data, 4 * (layer * SIDE * SIDE + i)));
    return sum.divideScalar(255 * SIDE * SIDE);
  });
}
