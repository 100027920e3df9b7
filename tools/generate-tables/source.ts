// Reads minecraft-data's JSON into one form for Java, old Java and Bedrock.
import { readFileSync } from 'node:fs';
import path from 'node:path';

export type Edition = 'pc' | 'bedrock';
export type ValueType = 'string' | 'byte' | 'int';

export interface Property {
  name: string;
  type: ValueType;
  values: string[];
}

export interface Block {
  name: string;
  /** The numeric id before 1.13. */
  legacyId?: number;
  properties: Property[];
  /** Each state's value indices, unless every combination occurs in mixed-radix order. */
  rows?: number[][];
  defaultRow: number;
  /** The boxes of every state, or of each. The length is the file's, even where that is wrong. */
  shapes: number[][][];
}

export interface Folders {
  blocks: string;
  blockCollisionShapes: string;
  blockStates?: string;
}

interface JavaProperty {
  name: string;
  type: string;
  num_values: number;
  values?: (string | number)[];
}

interface BlockEntry {
  name: string;
  id: number;
  minStateId?: number;
  maxStateId?: number;
  defaultState?: number;
  states?: JavaProperty[];
}

interface BedrockState {
  states: Record<string, { type: ValueType; value: string | number }>;
}

interface ShapeFile {
  blocks: Record<string, number | number[]>;
  shapes: Record<string, number[][]>;
}

const PACKAGE = 'node_modules/minecraft-data';

function readJson(...parts: string[]): unknown {
  return JSON.parse(readFileSync(path.join(PACKAGE, ...parts), 'utf8'));
}

function readData(folder: string, kind: string): unknown {
  return readJson('minecraft-data/data', folder, `${kind}.json`);
}

function required<T>(value: T | undefined, what: string): T {
  if (value === undefined) throw new Error(`minecraft-data lacks ${what}`);
  return value;
}

export function packageVersion(): string {
  return (readJson('package.json') as { version: string }).version;
}

/** The versions that have shapes, oldest first. */
export function versionsOf(edition: Edition): [string, Folders][] {
  const paths = readData('.', 'dataPaths') as Record<Edition, Record<string, Partial<Folders>>>;
  return Object.entries(paths[edition]).flatMap<[string, Folders]>(
    ([name, { blocks, blockCollisionShapes, blockStates }]) =>
      blocks && blockCollisionShapes ? [[name, { blocks, blockCollisionShapes, blockStates }]] : [],
  );
}

/** Java's releases from 1.7 with their DataVersion, oldest first; 0 where files carry none. */
export function javaReleases(): [string, number][] {
  const FIRST_STAMP = 100;
  const entries = readData('pc/common', 'protocolVersions') as {
    minecraftVersion: string;
    dataVersion: number;
  }[];
  const releases = new Map([['1.7', 0]]);
  for (const { minecraftVersion: name, dataVersion } of entries.reverse()) {
    const [major = 0, minor = 0] = name.split('.').map(Number);
    if (/^[\d.]+$/.test(name) && (major > 1 || minor >= 7))
      releases.set(name, dataVersion < FIRST_STAMP ? 0 : dataVersion);
  }
  return [...releases];
}

/** The 1.13 state of each id * 16 + metadata, in order, with the file's faults mended. */
export function legacyStates(): [number, string][] {
  const { blocks } = readData('pc/common', 'legacy') as { blocks: Record<string, string> };
  return Object.entries(blocks)
    .map(([key, state]): [number, string] => {
      const [id = 0, metadata = 0] = key.split(':').map(Number);
      let text = state.replace('minecraft:', '');
      if (text.includes('_stairs[')) text = text.replace(/shape=\w+/, 'shape=straight');
      if (text.includes('_wall[')) text = text.replace('up=false', 'up=true');
      // Levers on floors and ceilings lie along the wrong axis.
      if (/lever\[.*face=(floor|ceiling)/.test(text)) {
        text = text.replace(/north|east/, (facing) => (facing === 'north' ? 'east' : 'north'));
      }
      return [id * 16 + metadata, text];
    })
    .sort(([a], [b]) => a - b);
}

function javaProperty({ name, type, num_values, values }: JavaProperty): Property {
  const implied = type === 'bool' ? [true, false] : [...Array(num_values).keys()];
  return { name, type: 'string', values: (values ?? implied).map(String) };
}

function bedrockLayout(states: BedrockState[]): Pick<Block, 'properties' | 'rows'> {
  const valueOf = (state: BedrockState, name: string) => String(state.states[name]?.value);
  const properties = Object.entries(required(states[0], 'a Bedrock state').states)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([name, { type }]) => ({
      name,
      type,
      values: [...new Set(states.map((state) => valueOf(state, name)))],
    }));
  const rows = states.map((state) =>
    properties.map(({ name, values }) => values.indexOf(valueOf(state, name))),
  );
  const radices = properties.map(({ values }) => values.length);
  const isMixedRadix =
    radices.reduce((product, radix) => product * radix, 1) === rows.length &&
    rows.every(
      (row, index) => radices.reduce((sum, radix, i) => sum * radix + (row[i] ?? 0), 0) === index,
    );
  return isMixedRadix ? { properties } : { properties, rows };
}

/** The blocks in the order of their states. */
export function readTable(folders: Folders): Block[] {
  const entries = readData(folders.blocks, 'blocks') as BlockEntry[];
  const file = readData(folders.blockCollisionShapes, 'blockCollisionShapes') as ShapeFile;
  const bedrockStates = folders.blockStates
    ? (readData(folders.blockStates, 'blockStates') as BedrockState[])
    : undefined;
  entries.sort((a, b) => (a.minStateId ?? a.id) - (b.minStateId ?? b.id));

  let nextState = 0;
  return entries.map(({ name, id, minStateId, maxStateId, defaultState, states }): Block => {
    const shapes = [required(file.blocks[name], `shapes for ${name}`)]
      .flat()
      .map((shape) => required(file.shapes[shape], `shape ${String(shape)}`));
    if (minStateId === undefined || maxStateId === undefined)
      return { name, legacyId: id, properties: [], defaultRow: 0, shapes };

    if (minStateId !== nextState) throw new Error(`${folders.blocks}: a gap before ${name}`);
    nextState = maxStateId + 1;
    const layout = bedrockStates
      ? bedrockLayout(bedrockStates.slice(minStateId, nextState))
      : { properties: (states ?? []).map(javaProperty) };
    return { name, ...layout, defaultRow: (defaultState ?? minStateId) - minStateId, shapes };
  });
}
