import { Definitions, rotationsIn } from './definitions';
import { type Picture, type RenderOptions, makePicture } from './draw';
import { TrueshapeError } from './error';
import { POSES, type Pose } from './queries/player';
import type { Hit } from './queries/ray';
import {
  ERROR,
  check,
  find,
  listOf,
  produce,
  putText,
  refuseArgument,
  scoped,
  temporary,
} from './runtime/call';
import { Handle, Holding, requireKind } from './runtime/handle';
import { c, heap, textAt, wordAt } from './runtime/instance';
import { pointAt, put, read } from './runtime/structs';
import {
  cellsAt,
  context,
  indexIn,
  layerIndex,
  packFile,
  putFiles,
  putPoint,
  transformFields,
  warningsAt,
} from './runtime/values';
import { type Shape, type ShapeOptions, readShape } from './shape';
import { FACES } from './types';
import type { BlockLike, Face, PackLike, Transform, Vec3, Vec3Like } from './types';

export interface RegistryOptions {
  /** Such as `1.21.4`, `b1.7.3`, `bedrock-1.21.60`, `7dtd` or `custom`. Default: the newest Java. */
  game?: string;
  /** Makes it a registry of these 7 Days to Die blocks. */
  definitions?: Definitions;
  /** Applied in order. */
  packs?: readonly PackLike[];
}

export interface BlockInfo {
  name: string;
  defaultState: number;
  /** A block's states are consecutive. */
  firstState: number;
  stateCount: number;
  /** The values of each property. */
  properties: Record<string, string[]>;
  /** The rotation indices that it may be placed with. */
  rotations: number[];
  /** A file named it and the game does not have it, so it counts as a full cube. */
  unknown: boolean;
}

export interface StateInfo {
  state: number;
  /** The name and every property. */
  block: string;
  name: string;
  properties: Record<string, string>;
  rotation: number;
  air: boolean;
  /** 0xAARRGGBB. */
  colour: number;
  /** The cells that a multi-block covers besides its anchor, as offsets from it. */
  footprint: Vec3[];
  /** Before Minecraft 1.13, such as `85:0`. */
  legacy?: string;
}

/** @internal A game that was given wrongly would otherwise be taken for the newest. */
export function checkOptions(options: RegistryOptions & { registry?: Registry }): void {
  if (typeof options !== 'object' || options === null || 'version' in options)
    refuseArgument("give the game as text, such as '1.21.4' or { game: '1.21.4' }");
  if (options.packs !== undefined && !Array.isArray(options.packs))
    refuseArgument('packs must be an array');
  requireKind(options.registry, Registry, 'registry must be a Registry');
  requireKind(options.definitions, Definitions, 'definitions must be a Definitions');
}

function open(options: RegistryOptions): Holding {
  checkOptions(options);
  const { game, definitions, packs = [] } = options;
  return scoped(() => {
    const registry = produce((result) =>
      definitions
        ? c.ts_definitions_open_registry(definitions.pointer, 0, 0, result, ERROR)
        : c.ts_registry_open(context, putText(game), result, ERROR),
    );
    try {
      for (const pack of packs)
        check(c.ts_registry_load_pack(registry, putFiles([packFile(pack)]), ERROR));
    } catch (error) {
      c.ts_registry_destroy(registry);
      throw error;
    }
    return new Holding(registry, c.ts_registry_destroy, [definitions]);
  });
}

/** The blocks of one game version, their states and their shapes. Worlds can share one. */
export class Registry extends Handle {
  /** As the `game` option takes it. */
  readonly game: string;
  readonly definitions: Definitions | undefined;
  /** What all the handles of one C registry have in common. */
  private common = { revision: 0, texts: [] as (string | undefined)[] };
  /** @internal The C definitions, which outlive their handle for as long as they are needed here. */
  definitionsPointer = 0;

  constructor(options?: string | RegistryOptions);
  /** @internal */
  constructor(options: RegistryOptions, holding: Holding);
  constructor(options: string | RegistryOptions = {}, holding?: Holding) {
    const given = typeof options === 'string' ? { game: options } : options;
    super(holding ?? open(given));
    this.definitions = given.definitions;
    this.definitionsPointer = given.definitions?.pointer ?? 0;
    this.game = textAt(read('ts_game', c.ts_registry_game(this.pointer)).name);
  }

  /** The games that have a table of their own. Other versions take the nearest that fits. */
  static games(): string[] {
    const games = [];
    while (c.ts_known_game(games.length)) games.push(textAt(c.ts_known_game(games.length)));
    return games;
  }

  /** @internal Another handle, which can be disposed by itself. */
  share(): Registry {
    const { definitions, definitionsPointer, common } = this;
    const other = new Registry({}, new Holding(this.pointer, undefined, [this]));
    return Object.assign(other, { definitions, definitionsPointer, common });
  }

  /** @internal Counts the packs loaded, so that worlds know when their shapes are stale. */
  get revision(): number {
    return this.common.revision;
  }

  get warnings(): string[] {
    return warningsAt(c.ts_registry_warnings(this.pointer));
  }

  get stateCount(): number {
    return c.ts_registry_state_count(this.pointer);
  }

  /** Adds and overrides blocks, wholly or not at all. Its worlds and builds follow. */
  loadPack(pack: PackLike): void {
    scoped(() => check(c.ts_registry_load_pack(this.writable, putFiles([packFile(pack)]), ERROR)));
    this.common.revision++;
  }

  /** The namespace and any property may be left out. Before 1.13, `id:meta` also works. */
  state(block: BlockLike, rotation?: number): number {
    const { pointer } = this;
    if (typeof block === 'number' && (block >>> 0 !== block || block >= this.stateCount))
      throw new TrueshapeError('not_found', `${this.game} has no state ${block}`);
    if (typeof block === 'number' && rotation === undefined) return block;
    return scoped(() => {
      const state =
        typeof block === 'number'
          ? block
          : produce((to) => c.ts_registry_find_state(pointer, putText(block ?? ''), to, ERROR));
      if (rotation === undefined) return state;
      const turned = find((to) => c.ts_state_with_rotation(pointer, state, rotation, to));
      if (turned !== undefined && c.ts_state_rotation(pointer, turned) === rotation) return turned;
      throw new TrueshapeError('not_found', `${this.text(state)} has no rotation ${rotation}`);
    });
  }

  /** The same for text from another version: renames are followed, unknown properties ignored. */
  match(text: string): number | undefined {
    return scoped(() =>
      find((to) => +!c.ts_registry_match_state(this.pointer, putText(text), to, 0)),
    );
  }

  /** The name and every property. */
  text(state: number): string {
    const known = typeof state === 'number' ? this.common.texts[state] : undefined;
    return known ?? this.learnText(this.state(state));
  }

  private learnText(state: number): string {
    return scoped(() => {
      const size = c.ts_state_text(this.pointer, state, 0, 0) + 1;
      const buffer = temporary(size);
      c.ts_state_text(this.pointer, state, buffer, size);
      const { texts } = this.common;
      while (texts.length < state) texts.push(undefined); // a gap would make it a hash table
      return (texts[state] = textAt(buffer));
    });
  }

  describe(block: BlockLike): StateInfo {
    const { pointer } = this;
    const state = this.state(block);
    const { name, properties } = this.blockAt(c.ts_state_block(pointer, state));
    return scoped(() => {
      const valueOf = (key: string) => textAt(c.ts_state_value(pointer, state, putText(key)));
      const [count, id, metadata] = listOf(3, () => temporary(4));
      const footprint = c.ts_state_footprint(pointer, state, count);
      return {
        state,
        block: this.text(state),
        name,
        properties: Object.fromEntries(Object.keys(properties).map((key) => [key, valueOf(key)])),
        rotation: c.ts_state_rotation(pointer, state),
        air: c.ts_state_is_air(pointer, state) !== 0,
        colour: c.ts_state_colour(pointer, state) >>> 0,
        footprint: cellsAt(footprint, wordAt(count)),
        ...(c.ts_state_legacy_id(pointer, state, id, metadata) && {
          legacy: `${wordAt(id)}:${wordAt(metadata)}`,
        }),
      };
    });
  }

  /** The block that a state belongs to. */
  block(block: BlockLike): BlockInfo {
    return this.blockAt(c.ts_state_block(this.pointer, this.state(block)));
  }

  /** Every block, or those that a pack has given this tag. */
  blocks(tag?: string): BlockInfo[] {
    return scoped(() => {
      const wanted = putText(tag);
      return listOf(c.ts_registry_block_count(this.pointer), (block) => block)
        .filter((block) => !wanted || c.ts_block_has_tag(this.pointer, block, wanted))
        .map((block) => this.blockAt(block));
    });
  }

  /** Whether a pack has given the state's block this tag. */
  hasTag(block: BlockLike, tag: string): boolean {
    const owner = c.ts_state_block(this.pointer, this.state(block));
    return scoped(() => c.ts_block_has_tag(this.pointer, owner, putText(tag)) !== 0);
  }

  private blockAt(block: number): BlockInfo {
    const { pointer } = this;
    const property = (index: number): [string, string[]] => [
      textAt(c.ts_block_property_name(pointer, block, index)),
      listOf(c.ts_block_value_count(pointer, block, index), (value) =>
        textAt(c.ts_block_value_name(pointer, block, index, value)),
      ),
    ];
    return {
      name: textAt(c.ts_block_name(pointer, block)),
      defaultState: c.ts_block_default_state(pointer, block),
      firstState: c.ts_block_first_state(pointer, block),
      stateCount: c.ts_block_state_count(pointer, block),
      properties: Object.fromEntries(listOf(c.ts_block_property_count(pointer, block), property)),
      rotations: rotationsIn(c.ts_block_allowed_rotations(pointer, block)),
      unknown: c.ts_block_is_unknown(pointer, block) !== 0,
    };
  }

  /** The shape with nothing around it. A world's `shape` gives it in place. */
  shape(block: BlockLike, { layer, inflate }: ShapeOptions = {}): Shape {
    const asked = [this.pointer, this.state(block), layerIndex(layer)] as const;
    return scoped(() =>
      readShape(c.ts_state_shape(...asked), c.ts_state_accuracy(...asked), inflate),
    );
  }

  /** A picture of one state, as for a palette. */
  render(block: BlockLike, options: RenderOptions = {}): Picture {
    const state = this.state(block);
    return makePicture(options, (given, image) =>
      c.ts_state_render(this.pointer, state, given, image, ERROR),
    );
  }

  /** The next way round that the block may be placed. Repeating it comes back to the start. */
  nextRotation(block: BlockLike): number {
    return c.ts_state_next_rotation(this.pointer, this.state(block));
  }

  /** The state mirrored and turned, or the nearest that the block has. */
  transform(block: BlockLike, transform: Transform): number {
    const { mirror, quarterTurns } = transformFields(transform);
    return scoped(() => {
      const result = temporary(4);
      c.ts_state_transform(this.pointer, this.state(block), mirror, quarterTurns, result);
      return wordAt(result);
    });
  }

  /** The state that a Minecraft player places who looks along `look` and clicks at `hit`. */
  stateForClick(block: BlockLike, { cell, point, face, state }: Hit, look: Vec3Like): number {
    return scoped(() => {
      const side = indexIn(FACES, face, 'face');
      const hit = put('ts_hit', { hit: true, cell, point, state, face: side });
      return c.ts_state_for_click(this.pointer, this.state(block), hit, putPoint('look', look));
    });
  }

  /** The game's own word for a face: in 7 Days to Die, +z is north. */
  faceName(face: Face): Face {
    return textAt(c.ts_registry_face_name(this.pointer, indexIn(FACES, face, 'face'))) as Face;
  }

  /** Above the feet. */
  eyeHeight(pose: Pose = 'standing'): number {
    return c.ts_eye_height(c.ts_registry_game(this.pointer), indexIn(POSES, pose, 'pose'));
  }

  /** The crosshair's direction. Angles are the game's degrees: a positive pitch looks down. */
  look(yaw: number, pitch: number): Vec3 {
    return scoped(() => {
      const look = temporary(3 * Float64Array.BYTES_PER_ELEMENT);
      c.ts_look_vector(c.ts_registry_game(this.pointer), yaw, pitch, look);
      return pointAt(heap(), look);
    });
  }
}
