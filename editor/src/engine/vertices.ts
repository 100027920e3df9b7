// Turns the library's rectangles into the arrays that the page uploads as they are.
import { type Box, type Mesh, QUAD_FLAGS, type Registry } from 'trueshape';
import { FACE_ORDER, FINISHES, MARKS, type SectionMesh, type Surface } from '../protocol';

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
  const known = new Map<number, number>();
  return (state) => {
    let finish = known.get(state);
    if (finish === undefined) {
      finish = FINISHES.length - 1;
      while (finish > 0 && !registry.hasTag(state, `look:${FINISHES[finish]}`)) finish--;
      known.set(state, finish);
    }
    return finish;
  };
}

export const plainFinish: FinishOf = () => SMOOTH;

function surfaceOf(mesh: Mesh, opaque: boolean, finishOf: FinishOf): Surface | undefined {
  const { count, min, max, face, colour, paint } = mesh;
  const starts = Array<number>(RANKS.length + 1).fill(0);
  for (let i = 0; i < count; i++) {
    if ((colour[i] >>> 24 === 255) === opaque) starts[RANKS[face[i]] + 1]++;
  }
  for (let rank = 1; rank < starts.length; rank++) starts[rank] += starts[rank - 1];
  const vertices = 4 * starts[RANKS.length];
  if (vertices === 0) return undefined;

  const positions = new Float32Array(3 * vertices);
  const colours = new Uint32Array(vertices);
  const looks = new Uint32Array(vertices);
  const next = [...starts];
  for (let i = 0; i < count; i++) {
    const argb = colour[i];
    if ((argb >>> 24 === 255) !== opaque) continue;
    const abgr = (argb & 0xff00ff00) | ((argb >> 16) & 255) | ((argb & 255) << 16);
    const marks =
      ACCURACY_MARKS[mesh.accuracy[i]] |
      (mesh.flags[i] & QUAD_FLAGS.multiBlock ? MARKS.multiBlock : 0) |
      (paint[i] ? MARKS.painted : 0);
    const look = face[i] | ((paint[i] ? SMOOTH : finishOf(mesh.state[i])) << 8) | (marks << 16);
    for (let k = 0, vertex = 4 * next[RANKS[face[i]]]++; k < 4; k++, vertex++) {
      const corner = CORNERS[4 * face[i] + k];
      positions[3 * vertex] = (corner & 1 ? max : min)[3 * i];
      positions[3 * vertex + 1] = (corner & 2 ? max : min)[3 * i + 1];
      positions[3 * vertex + 2] = (corner & 4 ? max : min)[3 * i + 2];
      colours[vertex] = abgr;
      looks[vertex] = look | ((corner & 2) << 23);
    }
  }
  const bytes = ({ buffer }: Uint32Array) => new Uint8Array(buffer);
  return { positions, colours: bytes(colours), looks: bytes(looks), starts };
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
  return {
    origin: mesh.origin,
    bounds: boundsOf(mesh),
    opaque: surfaceOf(mesh, true, finishOf),
    seeThrough: surfaceOf(mesh, false, finishOf),
    multiBlockCells: [],
  };
}

export const buffersOf = ({ opaque, seeThrough }: SectionMesh) =>
  [opaque, seeThrough].flatMap((surface) =>
    surface ? [surface.positions.buffer, surface.colours.buffer, surface.looks.buffer] : [],
  );
