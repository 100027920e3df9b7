import { TS_ENTITY_SNEAKING } from '../abi';
import type { Registry } from '../registry';
import { ERROR, check, collect, refuseArgument, scoped, temporary } from '../runtime/call';
import { countOf, gather, scatter } from '../runtime/columns';
import { c } from '../runtime/instance';
import { put, putNumbers, putOptions, read, sizeOf, toVec3 } from '../runtime/structs';
import { entityFlags, layerIndex, putEntity } from '../runtime/values';
import type { Box, Entity, Layer, Vec3, Vec3Like } from '../types';

export interface Body {
  /** Default: 0.6 by 1.8. Sizes are rounded to binary32, as in the game. */
  width?: number;
  height?: number;
  /** How high it steps without a jump. Default: the version's. */
  step?: number;
}

export interface MoveOptions extends Body, Omit<Entity, 'feetY'> {
  /** Before the move. */
  onGround?: boolean;
}

export interface MoveResult {
  position: Vec3;
  moved: Vec3;
  onGround: boolean;
  hitHorizontal: boolean;
  hitVertical: boolean;
  hitX: boolean;
  hitZ: boolean;
  stepped: boolean;
  /** The move touched a missing section of a streamed world. */
  unloaded: boolean;
}

/** One number for each body of a batch. */
export interface BodyStates {
  onGround?: ArrayLike<number>;
  sneak?: ArrayLike<number>;
  fallDistance?: ArrayLike<number>;
}

/** Positions and motions take three numbers each. */
export interface Moves extends BodyStates {
  position: ArrayLike<number>;
  motion: ArrayLike<number>;
}

export type MoveResults = {
  [Key in keyof MoveResult]: MoveResult[Key] extends Vec3 ? Float64Array : Uint8Array;
};

export interface VerifyOptions extends MoveOptions {
  /** Also refuses a path through a block, which the game lets pass. */
  strict?: boolean;
  /** What the server holds for the player, if it keeps any. */
  velocity?: Vec3Like;
}

export const REASONS = [
  'none',
  'too_quickly',
  'moved_wrongly',
  'newly_colliding',
  'through_block',
] as const;

export interface Verdict {
  ok: boolean;
  reason?: Exclude<(typeof REASONS)[number], 'none'>;
  /** The box that was in the way, and how far the move goes into it or past its near face. */
  obstacle?: PlacedBox & { depth: number };
  unloaded: boolean;
}

export interface Claims extends BodyStates {
  from: ArrayLike<number>;
  to: ArrayLike<number>;
  velocity?: ArrayLike<number>;
}

export interface Verdicts {
  /** Indices into `REASONS`: 0 accepts the move. */
  reason: Uint32Array;
  /** Where this is 1, `cell`, `state`, `box` and `depth` describe the obstacle. */
  hasBlock: Uint8Array;
  cell: Int32Array;
  state: Uint32Array;
  box: Float64Array;
  depth: Float64Array;
  unloaded: Uint8Array;
}

/** One box of one block, in world coordinates. */
export interface PlacedBox {
  cell: Vec3;
  state: number;
  block: string;
  box: Box;
}

export interface OverlapOptions {
  /** Default: `collision`. */
  layer?: Layer;
  entity?: Entity;
}

function putBody({ width, height, step, strict }: Body & { strict?: boolean }): number {
  if (width === 0 || height === 0) refuseArgument('width and height must be positive');
  return putOptions('ts_move_options', {
    width,
    height,
    step,
    hasStep: step !== undefined,
    strict,
  });
}

function stateFields(options: MoveOptions) {
  const { onGround, fallDistance } = options;
  return { onGround, fallDistance, flags: entityFlags(options) };
}

function stateColumns({ onGround, fallDistance, sneak }: BodyStates) {
  const flags = sneak && Uint32Array.from(sneak, (held) => (held ? TS_ENTITY_SNEAKING : 0));
  return { onGround, fallDistance, flags };
}

/** @internal */
export function move(
  world: number,
  position: Vec3Like,
  motion: Vec3Like,
  options: MoveOptions,
): MoveResult {
  return scoped(() => {
    const asked = put('ts_move', {
      position: toVec3(position, 'position'),
      motion: toVec3(motion, 'motion'),
      ...stateFields(options),
    });
    const result = put('ts_move_result');
    check(c.ts_world_move(world, asked, putBody(options), result, ERROR));
    return read('ts_move_result', result);
  });
}

/** @internal */
export function moveMany(world: number, moves: Moves, body: Body): MoveResults {
  return scoped(() => {
    const { position, motion = [] } = moves;
    const count = countOf('position', position, 3);
    const asked = scatter('ts_move', count, { position, motion, ...stateColumns(moves) });
    const results = temporary(count * sizeOf('ts_move_result'));
    check(c.ts_world_move_batch(world, asked, count, putBody(body), results, ERROR));
    return gather('ts_move_result', results, count);
  });
}

/** @internal */
export function verify(
  world: number,
  registry: Registry,
  from: Vec3Like,
  to: Vec3Like,
  options: VerifyOptions,
): Verdict {
  return scoped(() => {
    const claim = put('ts_claim', {
      from: toVec3(from, 'from'),
      to: toVec3(to, 'to'),
      velocity: options.velocity,
      ...stateFields(options),
    });
    const result = put('ts_verdict');
    check(c.ts_world_verify(world, claim, putBody(options), result, ERROR));
    const { reason, hasBlock, unloaded, ...obstacle } = read('ts_verdict', result);
    const name = REASONS[reason];
    if (name === 'none') return { ok: true, unloaded };
    const cause = hasBlock && { obstacle: { ...obstacle, block: registry.text(obstacle.state) } };
    return { ok: false, reason: name, ...cause, unloaded };
  });
}

/** @internal */
export function verifyMany(
  world: number,
  claims: Claims,
  body: Body & { strict?: boolean },
): Verdicts {
  return scoped(() => {
    const { from, to = [], velocity } = claims;
    const count = countOf('from', from, 3);
    const asked = scatter('ts_claim', count, { from, to, velocity, ...stateColumns(claims) });
    const results = temporary(count * sizeOf('ts_verdict'));
    const options = putBody(body);
    for (let i = 0; i < count; i++) {
      const claim = asked + i * sizeOf('ts_claim');
      check(c.ts_world_verify(world, claim, options, results + i * sizeOf('ts_verdict'), ERROR));
    }
    return gather('ts_verdict', results, count);
  });
}

/** @internal */
export function overlap(
  world: number,
  registry: Registry,
  box: ArrayLike<number>,
  options: OverlapOptions,
): PlacedBox[] {
  if (box?.length !== 6) refuseArgument('a box must be six numbers');
  return scoped(() => {
    const layer = layerIndex(options.layer ?? 'collision');
    const asked = [world, putNumbers('box', 'f64', box), layer, putEntity(options.entity)] as const;
    const result = put('ts_overlap_result');
    return collect(
      sizeOf('ts_overlap'),
      (found, capacity) => {
        check(c.ts_world_overlap(...asked, found, capacity, result, ERROR));
        return read('ts_overlap_result', result).count;
      },
      (found) => {
        const { cell, state, box } = read('ts_overlap', found);
        return { cell, state, block: registry.text(state), box };
      },
    );
  });
}
