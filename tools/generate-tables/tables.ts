// Lays minecraft-data out as the C arrays that src/blocks/tables.h declares. The compiler checks
// that every number fits its field.
import { History } from './history';
import { cArray, Pool, struct, TextPool } from './pools';
import {
  type Block,
  type Edition,
  type Folders,
  javaReleases,
  legacyStates,
  readTable,
  versionsOf,
} from './source';

const text = new TextPool();
const boxes = new Pool();
const shapes = new Pool();
const numbers = new Pool();
const values = new Pool();
const properties = new Pool();
const layouts = new Pool();
const legacyWords = new Pool();
const history = new History();
const tables = new Map<string, string>();

function addShape(list: number[][]): number {
  const initialisers = list.map((box) =>
    struct(struct(...box.slice(0, 3)), struct(...box.slice(3))),
  );
  return shapes.addStruct(boxes.add(initialisers), list.length);
}

function addLayout(block: Block): number {
  const first = properties.add(
    block.properties.map((property) =>
      struct(
        JSON.stringify(property.name),
        `values+${String(values.add(property.values.map((value) => JSON.stringify(value))))}`,
        property.values.length,
        `TSI_VALUE_${property.type.toUpperCase()}`,
      ),
    ),
  );
  const rows = block.rows ?? [];
  return layouts.addStruct(numbers.add(rows.flat()), rows.length, first, block.properties.length);
}

function stateCount(block: Block): number {
  if (block.legacyId !== undefined) return 16;
  return block.rows?.length ?? block.properties.reduce((n, { values }) => n * values.length, 1);
}

/** The fields that describe the block itself. */
function recordOf(block: Block): string {
  let ids = block.shapes.map(addShape);
  if (ids.length === stateCount(block) && new Set(ids).size === 1) ids = ids.slice(0, 1);
  return [
    text.add(block.name),
    numbers.add(ids),
    ids.length,
    addLayout(block),
    block.defaultRow,
    block.legacyId ?? -1,
  ].join(',');
}

/** The fields of a version that describe its table. */
function addTable(folders: Folders): string {
  const key = JSON.stringify(folders);
  let fields = tables.get(key);
  if (fields === undefined) {
    const blocks = readTable(folders);
    fields = [history.add(blocks.map(recordOf)), blocks.length, shapes.items.length].join(',');
    tables.set(key, fields);
  }
  return fields;
}

function addLegacyState(key: number, state: string): string {
  const [name = '', ...words] = state.split(/[[=,\]]/).filter((word) => word !== '');
  const addWords = (parity: number) =>
    legacyWords.add(words.filter((_, i) => i % 2 === parity).map((word) => text.add(word)));
  const fullName = text.add(`minecraft:${name}`);
  return struct(text.add(state), fullName, key, words.length / 2, addWords(0), addWords(1));
}

function addVersions(edition: Edition): string[] {
  const prefix = edition === 'bedrock' ? 'bedrock-' : '';
  return versionsOf(edition).map(([name, folders]) => {
    const release = /^[\d.]+$/.test(name) ? name : (folders.blocks.split('/')[1] ?? name);
    return struct(`"${prefix}${name}"`, `"${prefix}${release}"`, addTable(folders));
  });
}

function counted(type: string, name: string, items: string[]): string {
  const array = cArray(`const ${type} ${name}s[]`, items);
  return `${array}const size_t ${name}_count = ${String(items.length)};\n`;
}

/** The arrays of each file, by its name. */
export function generateTables(): Record<string, string[]> {
  const versions = [...addVersions('pc'), ...addVersions('bedrock')];
  const records = history.entries.map(({ record, firstTable, lastTable }) =>
    struct(record, firstTable, lastTable),
  );
  const releases = javaReleases().map(([name, stamp]) => struct(`"${name}"`, stamp));
  legacyWords.add([]);
  legacyWords.add(['UINT32_MAX']); // so that only the empty list starts at 0
  const legacy = legacyStates().map(([key, state]) => addLegacyState(key, state));
  return {
    'table_text.c': [cArray('const char tsi_table_text[][TSI_TEXT_PAGE_SIZE]', text.items)],
    'table_shapes.c': [
      cArray('const ts_box tsi_table_boxes[]', boxes.items),
      cArray('const tsi_table_span tsi_table_shapes[]', shapes.items),
    ],
    'table_blocks.c': [
      cArray('static const char *const values[]', values.items),
      cArray('const tsi_property tsi_table_properties[]', properties.items),
      cArray('const uint16_t tsi_table_numbers[]', numbers.items),
      cArray('const tsi_table_layout tsi_table_layouts[]', layouts.items),
      counted('tsi_table_record', 'tsi_table_record', records),
    ],
    'table_versions.c': [
      counted('tsi_version', 'tsi_table_version', versions),
      counted('tsi_java_release', 'tsi_table_release', releases),
      cArray('const uint32_t tsi_table_legacy_words[]', legacyWords.items),
      counted('tsi_legacy_state', 'tsi_table_legacy_state', legacy),
    ],
  };
}
