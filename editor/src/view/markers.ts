// Outlines and tinted boxes that are drawn over the build.
import { BufferGeometry, Float32BufferAttribute, Group, LineBasicMaterial } from 'three';
import { DoubleSide, LineSegments, Mesh, MeshBasicMaterial } from 'three';
import { LineMaterial } from 'three/examples/jsm/lines/LineMaterial.js';
import { LineSegments2 } from 'three/examples/jsm/lines/LineSegments2.js';
import { LineSegmentsGeometry } from 'three/examples/jsm/lines/LineSegmentsGeometry.js';
import type { Box, Vec3 } from 'trueshape';

export const COLOURS = {
  hover: 0xffffff,
  ghost: 0x5ab8ff,
  conflict: 0xff4545,
  collision: 0xffa53d,
  multiBlock: 0x22d3ee,
};

/** Bits 0, 1 and 2 of a corner choose the high x, y and z. */
const EDGE_CORNERS = [0, 1, 2, 3, 4, 5, 6, 7, 0, 2, 1, 3, 4, 6, 5, 7, 0, 4, 1, 5, 2, 6, 3, 7];
const TRIANGLE_CORNERS = [
  ...[0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1],
  ...[4, 5, 7, 4, 7, 6, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5],
];
/** Keeps a marker clear of the faces that it lies on. */
const CLEARANCE = 0.006;

/** A bold line is a ribbon, which would face away in the mirrored axes of a prefab. */
const EITHER_WAY = { side: DoubleSide, forceSinglePass: true };

function geometryOf(boxes: Box[], corners: number[]): BufferGeometry {
  const positions = new Float32Array(3 * corners.length * boxes.length);
  let at = 0;
  for (const box of boxes) {
    for (const corner of corners) {
      for (let axis = 0; axis < 3; axis++)
        positions[at++] = (corner >> axis) & 1 ? box[axis + 3] + CLEARANCE : box[axis] - CLEARANCE;
    }
  }
  return new BufferGeometry().setAttribute('position', new Float32BufferAttribute(positions, 3));
}

/** Everything is given relative to the origin last passed to `reset`. */
export class Marker extends Group {
  private readonly materials = new Map<string, unknown>();

  reset(origin?: Vec3): void {
    for (const { geometry } of this.children as Mesh[]) geometry.dispose();
    this.clear();
    if (origin) this.position.copy(origin);
  }

  /** Bold lines, which show faintly where blocks hide them. */
  outline(edges: Box[], color: number): void {
    if (edges.length === 0) return;
    const geometry = new LineSegmentsGeometry().setPositions(edges.flat());
    const line = (
      options: { color: number; linewidth: number; opacity?: number },
      depthTest = true,
    ) =>
      this.put(
        new LineSegments2(
          geometry,
          this.material(LineMaterial, { ...options, ...EITHER_WAY, depthTest }),
        ),
      );
    line({ color, linewidth: 1, opacity: 0.3 }, false);
    line({ color: 0x10141c, linewidth: 4.5, opacity: 0.55 });
    line({ color, linewidth: 2 });
  }

  /** Thin lines around each box. */
  frames(boxes: Box[], color: number, opacity: number, depthTest = true): void {
    const material = this.material(LineBasicMaterial, { color, opacity, depthTest });
    if (boxes.length > 0) this.put(new LineSegments(geometryOf(boxes, EDGE_CORNERS), material));
  }

  fill(boxes: Box[], color: number, opacity: number, depthTest = true): void {
    const material = this.material(MeshBasicMaterial, { color, opacity, depthTest });
    if (boxes.length > 0) this.put(new Mesh(geometryOf(boxes, TRIANGLE_CORNERS), material));
  }

  /** What is added later is drawn later, and all of it after the build. */
  private put(object: Mesh | LineSegments): void {
    object.renderOrder = this.children.length + 1;
    this.add(object);
  }

  /** Kept, since a shader is dropped with its last material and would be compiled again. */
  private material<Made>(Kind: new (options: object) => Made, options: object): Made {
    const key = Kind.name + JSON.stringify(options);
    if (!this.materials.has(key)) {
      const nearer = { polygonOffset: true, polygonOffsetFactor: -2, polygonOffsetUnits: -8 };
      const common = { transparent: true, depthWrite: false, ...nearer };
      this.materials.set(key, new Kind({ ...common, ...options }));
    }
    return this.materials.get(key) as Made;
  }
}
