import { type Definitions, splitList } from './definitions';
import { checkOptions } from './registry';
import { ERROR, check, defer, produce, putText, scoped } from './runtime/call';
import { c, textAt } from './runtime/instance';
import { putOptions, read } from './runtime/structs';
import { context, putFiles, warningsAt } from './runtime/values';
import type { FileLike, Vec3 } from './types';

export interface PrefabEntry {
  name: string;
  dir: string;
  /** The whole name of the .tts. */
  path: string;
  size: Vec3;
  version: number;
  difficulty: number;
  zoning: string[];
  tags: string[];
  editorGroups: string[];
  yOffset: number;
  hasPreview: boolean;
  warnings: string[];
}

export interface PrefabEntryOptions {
  /** The folder to list it under. */
  dir?: string;
  /** Gives null unless some cell holds this block. It needs the .blocks.nim, or `definitions`. */
  contains?: string;
  definitions?: Definitions;
}

/**
 * Describes a prefab without building its world. `files` are its .tts and then its companions; a
 * .jpg may be given with no bytes.
 */
export function prefabEntry(
  files: readonly FileLike[],
  options: PrefabEntryOptions = {},
): PrefabEntry | null {
  checkOptions(options);
  return scoped(() => {
    const filter = putOptions('ts_prefab_filter', {
      contains: putText(options.contains),
      definitions: options.definitions?.pointer,
    });
    const index = produce((result) => c.ts_prefab_index_create(context, filter, result, ERROR));
    defer(() => c.ts_prefab_index_destroy(index));
    const dir = putText(options.dir ?? '');
    check(c.ts_prefab_index_add(index, dir, putFiles(files), files.length, ERROR));
    if (c.ts_prefab_index_count(index) === 0) return null;
    const entry = read('ts_prefab_entry', c.ts_prefab_index_item(index, 0));
    return {
      ...entry,
      name: textAt(entry.name),
      dir: textAt(entry.dir),
      path: textAt(entry.path),
      zoning: splitList(textAt(entry.zoning)),
      tags: splitList(textAt(entry.tags)),
      editorGroups: splitList(textAt(entry.editorGroups)),
      warnings: warningsAt(c.ts_prefab_index_warnings(index)),
    };
  });
}
