import { copyBytes, produce, scoped } from './runtime/call';
import { gather } from './runtime/columns';
import { progressFields } from './runtime/callbacks';
import { c } from './runtime/instance';
import { put, putOptions, read } from './runtime/structs';
import { layerIndex, putArea, putCell, putNumber, putPoint } from './runtime/values';
import type { Area, Layer, Progress, Vec3, Vec3Like } from './types';

export interface DrawOptions {
  layer?: Layer;
  /** Blocks stored outside it are left out. */
  area?: Area<Vec3Like>;
  /** So are blocks stored above this height. */
  cutY?: number;
  progress?: Progress;
}

export interface MeshOptions extends DrawOptions {
  /** Only the faces of this section's blocks. Section (x, y, z) starts at cell (16x, 16y, 16z). */
  section?: Vec3Like;
  /** Adds water and lava, which have no shape, as cubes. */
  fluids?: boolean;
  /** See-through blocks hide faces as any other does. */
  solid?: boolean;
}

/** The bits of `Mesh.flags`. */
export const QUAD_FLAGS = { multiBlock: 1, fluid: 2 } as const;

/** The visible surface as rectangles. Each array has an entry, or three, for each rectangle. */
export interface Mesh {
  count: number;
  origin: Vec3;
  /** Opposite corners, relative to `origin` and equal on the axis of the face. */
  min: Float32Array;
  max: Float32Array;
  state: Uint32Array;
  /** 0xAARRGGBB. */
  colour: Uint32Array;
  /** Indices into `FACES` and `ACCURACIES`. */
  face: Uint8Array;
  accuracy: Uint8Array;
  /** A prefab's paint id; 0 for none. */
  paint: Uint8Array;
  flags: Uint8Array;
}

export interface RenderOptions extends DrawOptions {
  width?: number;
  height?: number;
  /** Rays along each side of a pixel; default 2. */
  samples?: number;
  /** By default the camera frames everything. */
  eye?: Vec3Like;
  target?: Vec3Like;
  /** With no `eye`: where the camera looks from, in degrees from north and above the horizon. */
  bearing?: number;
  elevation?: number;
  fieldOfView?: number;
  /** The cell to outline, or false for none. Default: the block in the middle of the picture. */
  outline?: Vec3Like | false;
}

export interface Picture {
  width: number;
  height: number;
  /** Red, green, blue and alpha in rows from the top, as `ImageData` takes them. */
  pixels: Uint8ClampedArray<ArrayBuffer>;
}

function drawFields({ layer, area, cutY, progress }: DrawOptions) {
  return {
    layer: layerIndex(layer),
    area: putArea(area),
    cutY: putNumber('cutY', 'i32', cutY),
    ...progressFields(progress),
  };
}

/** @internal */
export function putMeshOptions(options: MeshOptions): number {
  const { section, fluids, solid } = options;
  return putOptions('ts_mesh_options', {
    ...drawFields(options),
    section: section && putCell(section),
    fluids,
    solid,
  });
}

/** @internal */
export function makeMesh(
  options: MeshOptions,
  call: (options: number, mesh: number) => number,
): Mesh {
  return scoped(() => {
    const origin = put('ts_cell');
    const mesh = produce((result) => call(putMeshOptions(options), result));
    try {
      const count = c.ts_mesh_quad_count(mesh);
      c.ts_mesh_origin(origin, mesh);
      const quads = gather('ts_quad', c.ts_mesh_quads(mesh), count);
      return { count, origin: read('ts_cell', origin), ...quads };
    } finally {
      c.ts_mesh_destroy(mesh);
    }
  });
}

function putRenderOptions(options: RenderOptions): number {
  const { width, height, samples, fieldOfView, outline } = options;
  return putOptions('ts_render_options', {
    ...drawFields(options),
    ...{ width, height, samples, fieldOfView },
    eye: putPoint('eye', options.eye),
    target: putPoint('target', options.target),
    bearing: putNumber('bearing', 'f64', options.bearing),
    elevation: putNumber('elevation', 'f64', options.elevation),
    outline: outline ? putCell(outline) : 0,
    noOutline: outline === false,
  });
}

/** @internal */
export function makePicture(
  options: RenderOptions,
  call: (options: number, image: number) => number,
): Picture {
  return scoped(() => {
    const image = produce((result) => call(putRenderOptions(options), result));
    try {
      const width = c.ts_image_width(image);
      const height = c.ts_image_height(image);
      const { buffer } = copyBytes(c.ts_image_pixels(image), 4 * width * height);
      return { width, height, pixels: new Uint8ClampedArray(buffer) };
    } finally {
      c.ts_image_destroy(image);
    }
  });
}
