// The arguments and results that many calls share.
import {
  TS_ENTITY_HOLDS_LIGHT,
  TS_ENTITY_HOLDS_SCAFFOLDING,
  TS_ENTITY_SNEAKING,
  TS_ENTITY_WALKS_ON_SNOW,
  TS_MIRROR_NONE,
} from '../abi';
import '../codecs/compression';
import '../codecs/json';
import '../codecs/xml';
import type { Area, Entity, FileData, FileLike, Layer, PackLike, Transform } from '../types';
import { LAYERS, type Vec3Like } from '../types';
import { copyBytes, listOf, putBytes, putText, refuseArgument, temporary } from './call';
import { c, encode, heap, textAt } from './instance';
import { cellAt, put, putNumbers, read, sizeOf, toVec3, write } from './structs';

export const context = c.tsjs_context_create();

export function indexIn<Name>(names: readonly Name[], name: Name, what: string): number {
  const index = names.indexOf(name);
  if (index < 0) refuseArgument(`${what} must be one of ${names.join(', ')}, not ${String(name)}`);
  return index;
}

export const layerIndex = (layer: Layer = 'selection') => indexIn(LAYERS, layer, 'layer');

export const putCell = (cell: Vec3Like) => put('ts_cell', pick(toVec3(cell, 'a cell')));
export const putArea = (area?: Area<Vec3Like>) =>
  area ? put('ts_area', { min: toVec3(area.min, 'min'), max: toVec3(area.max, 'max') }) : 0;

const pick = ({ x, y, z }: { x: number; y: number; z: number }) => ({ x, y, z });

/** No point gives a null pointer, and likewise below. */
export const putPoint = (key: string, point?: Vec3Like) =>
  point === undefined ? 0 : putNumbers(key, 'f64', Object.values(pick(toVec3(point, key))));

export const putNumber = (key: string, type: 'i32' | 'f64', value?: number) =>
  value === undefined ? 0 : putNumbers(key, type, [value]);

export const cellsAt = (pointer: number, count: number) =>
  listOf(count, (i) => cellAt(heap(), pointer + i * sizeOf('ts_cell')));

export function entityFlags(entity: Omit<Entity, 'feetY'>): number {
  return (
    (entity.sneak ? TS_ENTITY_SNEAKING : 0) |
    (entity.walksOnSnow ? TS_ENTITY_WALKS_ON_SNOW : 0) |
    (entity.holdsScaffolding ? TS_ENTITY_HOLDS_SCAFFOLDING : 0) |
    (entity.holdsLight ? TS_ENTITY_HOLDS_LIGHT : 0)
  );
}

export function putEntity(entity: Entity | undefined): number {
  if (!entity) return 0;
  const { feetY, fallDistance } = entity;
  return put('ts_entity', { feetY, fallDistance, flags: entityFlags(entity) });
}

export function transformFields({ mirror, rotate = 0 }: Transform) {
  if (rotate % 90 !== 0) refuseArgument(`rotate must be a multiple of 90 degrees, not ${rotate}`);
  return {
    mirror: mirror === undefined ? TS_MIRROR_NONE : indexIn(['x', 'z'], mirror, 'mirror') + 1,
    quarterTurns: (rotate / 90) % 4,
  };
}

function toBytes(bytes: unknown): ArrayBufferView | undefined {
  if (typeof bytes === 'string') return encode(bytes);
  if (ArrayBuffer.isView(bytes)) return bytes;
  const isBuffer = Object.prototype.toString.call(bytes) === '[object ArrayBuffer]';
  return isBuffer ? new Uint8Array(bytes as ArrayBuffer) : undefined;
}

/** Gives a name to bare bytes. */
export function toFile(file: FileLike | FileLike['bytes'], name: string): FileLike {
  return toBytes(file) ? { name, bytes: file as FileLike['bytes'] } : (file as FileLike);
}

export function packFile(pack: PackLike): FileLike {
  const file = toFile(pack as FileLike, 'pack');
  return toBytes(file?.bytes) ? file : { name: 'pack', bytes: JSON.stringify(pack) };
}

export function putFiles(files: readonly FileLike[]): number {
  const array = temporary(files.length * sizeOf('ts_file'));
  files.forEach((file, i) => {
    const bytes = toBytes(file?.bytes) ?? refuseArgument('a file must be bytes, or {name, bytes}');
    write('ts_file', array + i * sizeOf('ts_file'), {
      name: putText(file.name ?? ''),
      bytes: putBytes(bytes),
      size: bytes.byteLength,
    });
  });
  return array;
}

export function warningsAt(warnings: number): string[] {
  const count = warnings && c.ts_warnings_count(warnings);
  return listOf(count, (i) => textAt(c.ts_warnings_item(warnings, i)));
}

/** Copies a `ts_files` out, and destroys it. */
export function takeFiles(made: number): { files: FileData[]; warnings: string[] } {
  try {
    const files = listOf(c.ts_files_count(made), (i) => {
      const file = read('ts_file', c.ts_files_items(made) + i * sizeOf('ts_file'));
      return { name: textAt(file.name), bytes: copyBytes(file.bytes, file.size) };
    });
    return { files, warnings: warningsAt(c.ts_files_warnings(made)) };
  } finally {
    c.ts_files_destroy(made);
  }
}
