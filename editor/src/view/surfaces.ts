// A section on the graphics card: one object for its opaque faces and one for the rest.
import { BufferAttribute, BufferGeometry, type Camera, Group, type Material } from 'three';
import { Box3, Matrix4, Mesh, Sphere, Vector3 } from 'three';
import { FACE_ORDER, type SectionMesh, type Surface, VERTEX_SIZE } from '../protocol';
import { OPAQUE } from './sun';

const INDICES = [0, 1, 2, 0, 2, 3];
let shared = new BufferAttribute(new Uint32Array(), 1);

/** Every surface is a list of rectangles, so one list of indices serves them all. */
function indicesFor(rectangles: number): BufferAttribute {
  if (shared.count < INDICES.length * rectangles) {
    const indices = new Uint32Array(INDICES.length * Math.max(2 * rectangles, 1 << 14));
    for (let i = 0; i < indices.length; i++) indices[i] = 4 * Math.floor(i / 6) + INDICES[i % 6];
    shared = new BufferAttribute(indices, 1);
  }
  return shared;
}

/** A triangle that covers no pixel. */
export function blankSurface(material: Material): Mesh {
  const vertex = new BufferAttribute(new Int32Array(VERTEX_SIZE), VERTEX_SIZE);
  const geometry = new BufferGeometry().setAttribute('vertex', vertex).setIndex([0, 0, 0]);
  geometry.boundingSphere = new Sphere(new Vector3(), Infinity);
  return new Mesh(geometry, material);
}

const eye = new Vector3();
const sphere = new Sphere();
const inverse = new Matrix4();

class SurfaceMesh extends Mesh {
  private readonly starts: number[];

  constructor(
    { vertices, starts }: Surface,
    private readonly bounds: Box3,
    material: Material,
  ) {
    super(new BufferGeometry(), material);
    this.starts = starts;
    this.geometry
      .setAttribute('vertex', new BufferAttribute(vertices, VERTEX_SIZE))
      .setIndex(indicesFor(starts[FACE_ORDER.length]));
  }

  /** Leaves out the faces at either end of `FACE_ORDER` that all look away: often half of them. */
  override onBeforeRender(_renderer: unknown, _scene: unknown, camera: Camera): void {
    const { min, max } = this.bounds;
    const { x, y, z } = eye
      .copy(camera.position)
      .applyMatrix4(inverse.copy(this.matrixWorld).invert());
    const isSeen = [y < max.y, z < max.z, x < max.x, y > min.y, z > min.z, x > min.x];
    const first = this.starts[Math.max(isSeen.indexOf(true), 0)];
    const end = this.starts[isSeen.lastIndexOf(true) + 1];
    this.geometry.setDrawRange(INDICES.length * first, INDICES.length * (end - first));
  }
}

export class SectionObject extends Group {
  readonly faces: number = 0;
  readonly opaque?: Mesh;
  private readonly around = new Sphere();

  constructor(section: SectionMesh, opaque: Material, seeThrough: Material) {
    super();
    this.position.copy(section.origin);
    this.scale.setScalar(section.step);
    const bounds = new Box3().setFromArray(section.bounds.map((blocks) => blocks / section.step));
    bounds.getBoundingSphere(this.around);
    for (const [surface, material] of [
      [section.opaque, opaque],
      [section.seeThrough, seeThrough],
    ] as const) {
      if (!surface) continue;
      const mesh = new SurfaceMesh(surface, bounds, material);
      mesh.geometry.boundingSphere = this.around;
      if (!material.transparent) this.opaque = mesh;
      this.add(mesh);
      this.faces += surface.starts[FACE_ORDER.length];
    }
    this.opaque?.layers.enable(OPAQUE);
  }

  /** How far in front of a camera its nearest point can lie. */
  depthFrom({ matrixWorldInverse }: Camera): number {
    this.updateWorldMatrix(true, false);
    sphere.copy(this.around).applyMatrix4(this.matrixWorld).applyMatrix4(matrixWorldInverse);
    return -sphere.center.z - sphere.radius;
  }

  release(): void {
    this.removeFromParent();
    // Disposing of a geometry would take the shared indices with it.
    for (const { geometry } of this.children as Mesh[]) geometry.setIndex(null).dispose();
  }
}
