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
import { Slate, type Views } from '../runtime/slate';
import { PlainCell, PlainPoint, setVector } from '../runtime/structs';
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

// The C tick calls nothing back, so every tick can reuse these.
const PLAYER = new Slate(ts_player.SIZE);
const INPUT = new Slate(ts_input.SIZE);
const OPTIONS = allocate(ts_tick_options.SIZE);

const tickInC = c.ts_world_tick;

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
  if (given === 0) return 0;
  view.setUint32(OPTIONS + ts_tick_options.size, ts_tick_options.SIZE, true);
  view.setUint32(OPTIONS + ts_tick_options.given, given, true);
  return OPTIONS;
}

function level(value = 0): number {
  if ((value & HIGHEST_LEVEL) !== value) refuseArgument(`an effect's level cannot be ${value}`);
  return value;
}

function setInput({ floats, words, halves }: Views, input: Input): void {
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
  floats[ts_input.yaw / 4] = input.yaw ?? 0;
  words[ts_input.keys / 4] = keys;
  words[ts_input.flags / 4] = flags;
  halves[ts_input.speed / 2] = level(input.speed);
  halves[ts_input.slowness / 2] = level(input.slowness);
  halves[ts_input.jumpBoost / 2] = level(input.jumpBoost);
  halves[ts_input.slowFalling / 2] = level(input.slowFalling);
  halves[ts_input.levitation / 2] = level(input.levitation);
}

const poseIndex = (pose: Pose = 'standing') =>
  pose === 'standing' ? 0 : indexIn(POSES, pose, 'pose');

// Where the fields of several numbers begin, each in its own kind of view.
const POSITION = ts_player.position / 8;
const VELOCITY = ts_player.velocity / 8;
const BOX = ts_player.box / 8;
const STUCK = ts_player.stuck / 4;
const SUPPORT = ts_player.support / 4;

function setPlayer({ doubles, floats, words, bytes }: Views, player: PlayerLike): void {
  const { stuck, support } = player;
  const box = player.box ?? NO_BOX;
  setVector(doubles, POSITION, player.position, 'position');
  setVector(doubles, VELOCITY, player.velocity ?? ZERO, 'velocity');
  for (let i = 0; i < 6; i++) doubles[BOX + i] = box[i];
  doubles[ts_player.fallDistance / 8] = player.fallDistance ?? 0;
  floats[STUCK] = stuck ? stuck.x : 0;
  floats[STUCK + 1] = stuck ? stuck.y : 0;
  floats[STUCK + 2] = stuck ? stuck.z : 0;
  floats[ts_player.stepSmoothing / 4] = player.stepSmoothing ?? 0;
  words[SUPPORT] = support ? support.x : 0;
  words[SUPPORT + 1] = support ? support.y : 0;
  words[SUPPORT + 2] = support ? support.z : 0;
  words[ts_player.jumpDelay / 4] = Math.max(player.jumpDelay ?? 0, 0);
  bytes[ts_player.pose] = poseIndex(player.pose);
  bytes[ts_player.onGround] = player.onGround ? 1 : 0;
  bytes[ts_player.hitHorizontal] = player.hitHorizontal ? 1 : 0;
  bytes[ts_player.hitVertical] = player.hitVertical ? 1 : 0;
  bytes[ts_player.hitIsMinor] = player.hitIsMinor ? 1 : 0;
  bytes[ts_player.sprinting] = player.sprinting ? 1 : 0;
  bytes[ts_player.sneaking] = player.sneaking ? 1 : 0;
  bytes[ts_player.hasSupport] = support ? 1 : 0;
}

function getStuck(floats: Float32Array): Vec3 | null {
  const x = floats[STUCK];
  const y = floats[STUCK + 1];
  const z = floats[STUCK + 2];
  return x || y || z ? { x, y, z } : null;
}

function getPlayer({ doubles, floats, words, bytes }: Views): Player {
  const hasSupport = bytes[ts_player.hasSupport] !== 0;
  return {
    position: new PlainPoint(doubles[POSITION], doubles[POSITION + 1], doubles[POSITION + 2]),
    velocity: new PlainPoint(doubles[VELOCITY], doubles[VELOCITY + 1], doubles[VELOCITY + 2]),
    onGround: bytes[ts_player.onGround] !== 0,
    hitHorizontal: bytes[ts_player.hitHorizontal] !== 0,
    hitVertical: bytes[ts_player.hitVertical] !== 0,
    hitIsMinor: bytes[ts_player.hitIsMinor] !== 0,
    sprinting: bytes[ts_player.sprinting] !== 0,
    sneaking: bytes[ts_player.sneaking] !== 0,
    pose: POSES[bytes[ts_player.pose]],
    jumpDelay: words[ts_player.jumpDelay / 4] >>> 0,
    fallDistance: doubles[ts_player.fallDistance / 8],
    box: [
      doubles[BOX],
      doubles[BOX + 1],
      doubles[BOX + 2],
      doubles[BOX + 3],
      doubles[BOX + 4],
      doubles[BOX + 5],
    ],
    stuck: getStuck(floats),
    support: hasSupport
      ? new PlainCell(words[SUPPORT], words[SUPPORT + 1], words[SUPPORT + 2])
      : null,
    stepSmoothing: floats[ts_player.stepSmoothing / 4],
    outcome: TICK_OUTCOMES[bytes[ts_player.outcome]],
    unloaded: bytes[ts_player.unloaded] !== 0,
  };
}

/** @internal */
export function tick(world: number, player: PlayerLike, input: Input, settings?: Settings): Player {
  const { views } = PLAYER;
  setPlayer(views, player);
  setInput(INPUT.views, input);
  // A getter may have grown the memory, and what was written after that went nowhere.
  if (views.words.length === 0) return tick(world, player, input, settings);
  check(tickInC(world, PLAYER.pointer, INPUT.pointer, putSettings(settings), ERROR));
  return getPlayer(PLAYER.views);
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
