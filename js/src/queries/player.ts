import {
  TS_INPUT_GLIDING,
  TS_INPUT_HUNGRY,
  TS_INPUT_SPRINT_GIVEN,
  TS_INPUT_WALKS_ON_SNOW,
  TS_KEY_BACK,
  TS_KEY_FORWARD,
  TS_KEY_JUMP,
  TS_KEY_LEFT,
  TS_KEY_RIGHT,
  TS_KEY_SNEAK,
  TS_KEY_SPRINT,
  ts_input,
  ts_player,
  ts_tick_options,
} from '../abi';
import { ERROR, allocate, check, refuseArgument, scoped } from '../runtime/call';
import { countOf, gather, scatter } from '../runtime/columns';
import { c, heap } from '../runtime/instance';
import { boxAt, cellAt, pointAt, setVector } from '../runtime/structs';
import { indexIn } from '../runtime/values';
import type { Box, Vec3, Vec3Like } from '../types';

export const POSES = ['standing', 'sneaking', 'crawling'] as const;
export const TICK_OUTCOMES = ['done', 'in_fluid', 'gliding'] as const;
export type Pose = (typeof POSES)[number];

/** The bits of `Inputs.keys`. */
export const KEYS = {
  forward: TS_KEY_FORWARD,
  back: TS_KEY_BACK,
  left: TS_KEY_LEFT,
  right: TS_KEY_RIGHT,
  jump: TS_KEY_JUMP,
  sprint: TS_KEY_SPRINT,
  sneak: TS_KEY_SNEAK,
} as const;

/** The bits of `Inputs.flags`. */
export const INPUT_FLAGS = {
  /** Food is 6 or less, which forbids sprinting. */
  hungry: TS_INPUT_HUNGRY,
  /** Wears leather boots. */
  walksOnSnow: TS_INPUT_WALKS_ON_SNOW,
  gliding: TS_INPUT_GLIDING,
  /** The player sprints exactly when `sprint` is set, whatever the game would decide. */
  sprintGiven: TS_INPUT_SPRINT_GIVEN,
} as const;

type Effect = 'speed' | 'slowness' | 'jumpBoost' | 'slowFalling' | 'levitation';

/** The keys held, and the level of each effect: 1 for Speed I. */
export interface Input
  extends
    Partial<Record<keyof typeof KEYS | keyof typeof INPUT_FLAGS, boolean>>,
    Partial<Record<Effect, number>> {
  /** In degrees: 0 looks along +z and 90 along -x. */
  yaw?: number;
}

/** One number for each player of a batch. */
export type Inputs = Partial<Record<'yaw' | 'keys' | 'flags' | Effect, ArrayLike<number>>>;

/** Everything that one tick hands to the next. */
export interface Player {
  /** The middle of the feet. */
  position: Vec3;
  /** In blocks a tick. */
  velocity: Vec3;
  onGround: boolean;
  hitHorizontal: boolean;
  hitVertical: boolean;
  /** The horizontal hit was glancing, and does not end a sprint. */
  hitIsMinor: boolean;
  sprinting: boolean;
  sneaking: boolean;
  pose: Pose;
  /** Ticks until a held key jumps again. */
  jumpDelay: number;
  fallDistance: number;
  /** Old versions keep the box, whose last bits drift. It is ignored unless it fits `position`. */
  box: Box;
  /** Scales the next move, after a cobweb or the like. */
  stuck: Vec3 | null;
  /** The block that the player stands on, in versions that keep it. */
  support: Vec3 | null;
  /** In Beta, the camera's lag after a step. */
  stepSmoothing: number;
  /** A tick that starts in a fluid or gliding is outside the rules, and changes nothing. */
  outcome: (typeof TICK_OUTCOMES)[number];
  /** The tick touched a missing section of a streamed world. */
  unloaded: boolean;
}

/** A position is enough to start from. */
export interface PlayerLike extends Partial<Omit<Player, 'position' | 'velocity'>> {
  position: Vec3Like;
  velocity?: Vec3Like;
}

/** An entry for each player: three for a vector, six for a box, and an index for a name. */
export type Players = Record<'position' | 'velocity' | 'box' | 'fallDistance', Float64Array> &
  Record<'stuck' | 'stepSmoothing', Float32Array> &
  Record<'onGround' | 'hitHorizontal' | 'hitVertical' | 'hitIsMinor', Uint8Array> &
  Record<'sprinting' | 'sneaking' | 'pose' | 'hasSupport' | 'outcome' | 'unloaded', Uint8Array> & {
    support: Int32Array;
    jumpDelay: Uint32Array;
  };

export type PlayersLike = Partial<Record<keyof Players, ArrayLike<number>>> & {
  position: ArrayLike<number>;
};

/** In the order of `ts_setting`. */
const SETTINGS = [
  'gravity',
  'verticalDrag',
  'walkSpeed',
  'sprintBoost',
  'sneakFactor',
  'jumpStrength',
  'jumpDelay',
  'stepHeight',
  'width',
  'height',
  'airFriction',
  'airAcceleration',
  'slipperiness',
  'smallVelocity',
  'climbLimit',
  'climbSpeed',
  'slowFallGravity',
  'blockSpeedFactor',
  'blockJumpFactor',
] as const;

/** Values to use in place of the game version's own. */
export type Settings = Partial<Record<(typeof SETTINGS)[number], number>>;

// A tick calls nothing back, so every tick can reuse these.
const PLAYER = allocate(ts_player.SIZE);
const INPUT = allocate(ts_input.SIZE);
const OPTIONS = allocate(ts_tick_options.SIZE);

const ZERO: Readonly<Vec3> = { x: 0, y: 0, z: 0 };
const NO_BOX: Readonly<Box> = [0.5, 0.5, 0.5, 0.5, 0.5, 0.5]; // fits no player
const HIGHEST_LEVEL = 0xffff;

function putSettings(settings: Settings | undefined): number {
  if (!settings) return 0;
  const view = heap();
  let given = 0;
  for (const name in settings) {
    const index = indexIn<string>(SETTINGS, name, 'a setting');
    const value = settings[name as keyof Settings];
    if (value === undefined) continue;
    given |= 1 << index;
    view.setFloat64(OPTIONS + ts_tick_options.settings + 8 * index, value, true);
  }
  view.setUint32(OPTIONS + ts_tick_options.size, ts_tick_options.SIZE, true);
  view.setUint32(OPTIONS + ts_tick_options.given, given, true);
  return OPTIONS;
}

function level(value = 0): number {
  if ((value & HIGHEST_LEVEL) !== value) refuseArgument(`an effect's level cannot be ${value}`);
  return value;
}

function setInput(view: DataView, input: Input): void {
  const keys =
    (input.forward ? TS_KEY_FORWARD : 0) |
    (input.back ? TS_KEY_BACK : 0) |
    (input.left ? TS_KEY_LEFT : 0) |
    (input.right ? TS_KEY_RIGHT : 0) |
    (input.jump ? TS_KEY_JUMP : 0) |
    (input.sprint ? TS_KEY_SPRINT : 0) |
    (input.sneak ? TS_KEY_SNEAK : 0);
  const flags =
    (input.hungry ? TS_INPUT_HUNGRY : 0) |
    (input.walksOnSnow ? TS_INPUT_WALKS_ON_SNOW : 0) |
    (input.gliding ? TS_INPUT_GLIDING : 0) |
    (input.sprintGiven ? TS_INPUT_SPRINT_GIVEN : 0);
  view.setFloat32(INPUT + ts_input.yaw, input.yaw ?? 0, true);
  view.setUint32(INPUT + ts_input.keys, keys, true);
  view.setUint32(INPUT + ts_input.flags, flags, true);
  view.setUint16(INPUT + ts_input.speed, level(input.speed), true);
  view.setUint16(INPUT + ts_input.slowness, level(input.slowness), true);
  view.setUint16(INPUT + ts_input.jumpBoost, level(input.jumpBoost), true);
  view.setUint16(INPUT + ts_input.slowFalling, level(input.slowFalling), true);
  view.setUint16(INPUT + ts_input.levitation, level(input.levitation), true);
}

const poseIndex = (pose: Pose = 'standing') =>
  pose === 'standing' ? 0 : indexIn(POSES, pose, 'pose');

function setPlayer(view: DataView, player: PlayerLike): void {
  const box = player.box ?? NO_BOX;
  const stuck = player.stuck ?? ZERO;
  const support = player.support ?? ZERO;
  setVector(view, PLAYER + ts_player.position, player.position, 'position');
  setVector(view, PLAYER + ts_player.velocity, player.velocity ?? ZERO, 'velocity');
  for (let i = 0; i < 6; i++) view.setFloat64(PLAYER + ts_player.box + 8 * i, box[i], true);
  view.setFloat64(PLAYER + ts_player.fallDistance, player.fallDistance ?? 0, true);
  view.setFloat32(PLAYER + ts_player.stuck, stuck.x, true);
  view.setFloat32(PLAYER + ts_player.stuck + 4, stuck.y, true);
  view.setFloat32(PLAYER + ts_player.stuck + 8, stuck.z, true);
  view.setFloat32(PLAYER + ts_player.stepSmoothing, player.stepSmoothing ?? 0, true);
  view.setInt32(PLAYER + ts_player.support, support.x, true);
  view.setInt32(PLAYER + ts_player.support + 4, support.y, true);
  view.setInt32(PLAYER + ts_player.support + 8, support.z, true);
  view.setUint32(PLAYER + ts_player.jumpDelay, Math.max(player.jumpDelay ?? 0, 0), true);
  view.setUint8(PLAYER + ts_player.pose, poseIndex(player.pose));
  view.setUint8(PLAYER + ts_player.onGround, player.onGround ? 1 : 0);
  view.setUint8(PLAYER + ts_player.hitHorizontal, player.hitHorizontal ? 1 : 0);
  view.setUint8(PLAYER + ts_player.hitVertical, player.hitVertical ? 1 : 0);
  view.setUint8(PLAYER + ts_player.hitIsMinor, player.hitIsMinor ? 1 : 0);
  view.setUint8(PLAYER + ts_player.sprinting, player.sprinting ? 1 : 0);
  view.setUint8(PLAYER + ts_player.sneaking, player.sneaking ? 1 : 0);
  view.setUint8(PLAYER + ts_player.hasSupport, player.support ? 1 : 0);
}

function getStuck(view: DataView): Vec3 | null {
  const x = view.getFloat32(PLAYER + ts_player.stuck, true);
  const y = view.getFloat32(PLAYER + ts_player.stuck + 4, true);
  const z = view.getFloat32(PLAYER + ts_player.stuck + 8, true);
  return x || y || z ? { x, y, z } : null;
}

function getPlayer(view: DataView): Player {
  const hasSupport = view.getUint8(PLAYER + ts_player.hasSupport) !== 0;
  return {
    position: pointAt(view, PLAYER + ts_player.position),
    velocity: pointAt(view, PLAYER + ts_player.velocity),
    onGround: view.getUint8(PLAYER + ts_player.onGround) !== 0,
    hitHorizontal: view.getUint8(PLAYER + ts_player.hitHorizontal) !== 0,
    hitVertical: view.getUint8(PLAYER + ts_player.hitVertical) !== 0,
    hitIsMinor: view.getUint8(PLAYER + ts_player.hitIsMinor) !== 0,
    sprinting: view.getUint8(PLAYER + ts_player.sprinting) !== 0,
    sneaking: view.getUint8(PLAYER + ts_player.sneaking) !== 0,
    pose: POSES[view.getUint8(PLAYER + ts_player.pose)],
    jumpDelay: view.getUint32(PLAYER + ts_player.jumpDelay, true),
    fallDistance: view.getFloat64(PLAYER + ts_player.fallDistance, true),
    box: boxAt(view, PLAYER + ts_player.box),
    stuck: getStuck(view),
    support: hasSupport ? cellAt(view, PLAYER + ts_player.support) : null,
    stepSmoothing: view.getFloat32(PLAYER + ts_player.stepSmoothing, true),
    outcome: TICK_OUTCOMES[view.getUint8(PLAYER + ts_player.outcome)],
    unloaded: view.getUint8(PLAYER + ts_player.unloaded) !== 0,
  };
}

/** @internal */
export function tick(world: number, player: PlayerLike, input: Input, settings?: Settings): Player {
  const view = heap();
  setPlayer(view, player);
  setInput(view, input);
  check(c.ts_world_tick(world, PLAYER, INPUT, putSettings(settings), ERROR));
  return getPlayer(view);
}

/** @internal */
export function tickMany(
  world: number,
  players: PlayersLike,
  inputs: Inputs,
  settings?: Settings,
): Players {
  return scoped(() => {
    const count = countOf('position', players.position, 3);
    const states = scatter('ts_player', count, players);
    const held = scatter('ts_input', count, inputs);
    check(c.ts_world_tick_batch(world, states, held, count, putSettings(settings), ERROR));
    return gather('ts_player', states, count);
  });
}
