// Turns the library's rectangles into the arrays that the page uploads as they are.
import { type Box, type Mesh, QUAD_FLAGS, type Registry } from 'trueshape';
import { SECTION_SIDE } from '../cells';
import {
  FACE_ORDER,
  FINISHES,
  MARKS,
  type SectionMesh,
  type Surface,
  VERTEX_SIZE,
} from '../protocol';

const QUAD_SIZE = 4 * VERTEX_SIZE;
const MOST_STEPS = 0x7fff;
const SMOOTH = FINISHES.indexOf('smooth');
const ACCURACY_MARKS = [0, MARKS.estimated, MARKS.unknown];
const RANKS = FACE_ORDER.map((_, face) => FACE_ORDER.indexOf(face));

/** For each face, its corners anticlockwise. Bits 0, 1 and 2 choose the high x, y and z. */
const CORNERS = Uint8Array.from(
  [
    [0, 1, 5, 4],
    [2, 6, 7, 3],
    [0, 2, 3, 1],
    [4, 5, 7, 6],
    [0, 4, 6, 2],
    [1, 3, 7, 5],
  ].flat(),
);

export type FinishOf = (state: number) => number;

export function finishesOf(registry: Registry): FinishOf {
  const byName = new Map<string, number>();
  const byState = new Int8Array(registry.stateCount).fill(-1);
  const learn = (state: number) => {
    const [name] = registry.text(state).split('[');
    let finish = byName.get(name);
    if (finish === undefined) {
      finish = FINISHES.length - 1;
      while (finish > 0 && !registry.hasTag(state, `look:${FINISHES[finish]}`)) finish--;
    }
    byName.set(name, finish);
    byState[state] = finish;
    return finish;
  };
  return (state) => (byState[state] >= 0 ? byState[state] : learn(state));
}

export const plainFinish: FinishOf = () => SMOOTH;

/** Rectangles are sorted into groups: the opaque ones by `FACE_ORDER`, and then the rest. */
const groupOf = (colour: number, face: number) =>
  RANKS[face] + (colour >>> 24 === 255 ? 0 : RANKS.length);

/** The first rectangle of each group, then the count. */
function startsOf({ count, colour, face }: Mesh): Int32Array {
  const starts = new Int32Array(2 * RANKS.length + 1);
  for (let i = 0; i < count; i++) starts[groupOf(colour[i], face[i]) + 1]++;
  for (let group = 1; group < starts.length; group++) starts[group] += starts[group - 1];
  return starts;
}

/** The nearest whole number, in 16 bits. */
const packed = (steps: number) => (steps + 0x10000 + 0.5) & 0xffff;

function verticesOf(mesh: Mesh, next: Int32Array, scale: number, finishOf: FinishOf): Int32Array {
  const { count, min, max, face, colour, paint, accuracy, flags, state } = mesh;
  const vertices = new Int32Array(QUAD_SIZE * count);
  for (let i = 0; i < count; i++) {
    const marks =
      ACCURACY_MARKS[accuracy[i]] |
      (flags[i] & QUAD_FLAGS.multiBlock ? MARKS.multiBlock : 0) |
      (paint[i] ? MARKS.painted : 0);
    const look = face[i] | ((paint[i] ? SMOOTH : finishOf(state[i])) << 3) | (marks << 7);
    const x0 = packed(scale * min[3 * i]);
    const x1 = packed(scale * max[3 * i]);
    const y0 = packed(scale * min[3 * i + 1]) << 16;
    const y1 = packed(scale * max[3 * i + 1]) << 16;
    const z0 = packed(scale * min[3 * i + 2]);
    const z1 = packed(scale * max[3 * i + 2]);
    for (let k = 0, at = QUAD_SIZE * next[groupOf(colour[i], face[i])]++; k < 4; k++) {
      const corner = CORNERS[4 * face[i] + k];
      vertices[at++] = (corner & 1 ? x1 : x0) | (corner & 2 ? y1 : y0);
      vertices[at++] = (corner & 4 ? z1 : z0) | (look << 16) | ((corner & 2) << 26);
      vertices[at++] = colour[i];
    }
  }
  return vertices;
}

function surfaceOf(vertices: Int32Array, starts: Int32Array): Surface | undefined {
  const [first, end] = [starts[0], starts[RANKS.length]];
  if (first === end) return undefined;
  return {
    vertices: vertices.subarray(QUAD_SIZE * first, QUAD_SIZE * end),
    starts: Array.from(starts, (start) => start - first),
  };
}

function boundsOf({ count, min, max }: Mesh): Box {
  const bounds: Box = [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];
  for (let axis = 0; axis < 3; axis++) {
    for (let i = axis; i < 3 * count; i += 3) {
      if (min[i] < bounds[axis]) bounds[axis] = min[i];
      if (max[i] > bounds[axis + 3]) bounds[axis + 3] = max[i];
    }
  }
  return bounds;
}

export function sectionMeshOf(mesh: Mesh, finishOf: FinishOf): SectionMesh {
  const bounds = boundsOf(mesh);
  // Sections take the same step where they can, so that their edges are rounded alike.
  const reach = Math.max(SECTION_SIDE, ...bounds.map(Math.abs));
  const step = 2 ** Math.ceil(Math.log2(reach / MOST_STEPS));
  const starts = startsOf(mesh);
  const vertices = verticesOf(mesh, starts.slice(), 1 / step, finishOf);
  return {
    origin: mesh.origin,
    bounds,
    step,
    opaque: surfaceOf(vertices, starts.subarray(0, RANKS.length + 1)),
    seeThrough: surfaceOf(vertices, starts.subarray(RANKS.length)),
    multiBlockCells: [],
  };
}

/** A section's two surfaces share one. */
export const bufferOf = ({ opaque, seeThrough }: SectionMesh) =>
  (opaque ?? seeThrough)?.vertices.buffer ?? [];
