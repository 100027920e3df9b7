// The parts of mineflayer and its libraries that the plugin touches. It imports none of them, and
// so works with whichever copies the bot has.
import type { Vec3 } from 'trueshape';

export interface Vector extends Vec3 {
  clone(): Vector;
  set(x: number, y: number, z: number): Vector;
}

export interface Emitter {
  prependListener(event: string, listener: (...values: never[]) => void): unknown;
  on(event: string, listener: (...values: never[]) => void): unknown;
  off(event: string, listener: (...values: never[]) => void): unknown;
}

export interface BlockData {
  name: string;
  minStateId?: number;
  maxStateId?: number;
  boundingBox?: string;
  states?: { name: string; type: string; num_values: number; values?: readonly unknown[] }[];
}

/** A prismarine-registry, or minecraft-data for one version. */
export interface GameData {
  version: { minecraftVersion?: string };
  supportFeature?(name: string): unknown;
  blocksByStateId: Record<number, BlockData | undefined>;
}

export interface Block {
  position: Vector;
  name?: string;
  stateId: number;
  type: number;
  metadata: number;
  shapes: number[][];
  boundingBox: string;
  isWaterlogged?: boolean;
  _properties: object;
  getProperties(): object;
  face?: number;
  intersect?: Vector;
}

export interface BlockSource {
  getBlock(position: Vector): Block | null;
}

export interface Column {
  minY?: number;
  worldHeight?: number;
  /** From 1.18, a section of one state has it in `data.value`. */
  sections?: ({ data?: { value?: number }; getBlockStateId?: unknown } | null | undefined)[];
  getBlockStateId(position: Vec3): number;
}

export type Matcher = (block: Block, iterator: unknown) => boolean;

export interface SyncWorld extends Emitter, BlockSource {
  async: Emitter;
  getColumns(): { chunkX: string | number; chunkZ: string | number }[];
  getColumn(x: number, z: number): Column | undefined;
  getBlockStateId(position: Vector): number;
  raycast(from: Vector, direction: Vec3, range: number, matcher?: Matcher | null): Block | null;
}

export interface Attribute {
  value: number;
  modifiers: { uuid?: string; amount: number; operation: number }[];
}

export interface PlayerState {
  pos: Vector;
  vel: Vector;
  yaw: number;
  control: Record<'forward' | 'back' | 'left' | 'right' | 'jump' | 'sprint' | 'sneak', boolean>;
  attributes?: Record<string, Attribute | undefined>;
  onGround: boolean;
  isInWater: boolean;
  isInLava: boolean;
  isInWeb: boolean;
  isCollidedHorizontally: boolean;
  isCollidedVertically: boolean;
  elytraFlying: boolean;
  elytraEquipped: boolean;
  fireworkRocketDuration: number;
  jumpTicks: number;
  jumpQueued: boolean;
  jumpBoost: number;
  speed: number;
  slowness: number;
  slowFalling: number;
  levitation: number;
}

export interface Physics {
  simulatePlayer(state: PlayerState, world: BlockSource): PlayerState;
  movementSpeedAttribute: string;
  sprintingUUID: string;
  gravity: number;
  airdrag: number;
  playerSpeed: number;
  sprintSpeed: number;
  sneakSpeed: number;
  stepHeight: number;
  negligeableVelocity: number;
  soulsandSpeed: number;
  honeyblockSpeed: number;
  honeyblockJumpSpeed: number;
  ladderMaxSpeed: number;
  ladderClimbSpeed: number;
  playerHalfWidth: number;
  playerHeight: number;
  airborneInertia: number;
  airborneAcceleration: number;
  defaultSlipperiness: number;
  autojumpCooldown: number;
  slowFalling: number;
}

export interface Entity {
  position?: Vector;
  yaw?: number;
  pitch?: number;
  height?: number;
  eyeHeight?: number;
}

/** A login or respawn packet. It names the world from 1.16. */
export interface Arrival {
  worldName?: string;
  worldState?: { name?: string };
}

export interface Bot extends Emitter {
  registry: GameData;
  /** Absent if the user has switched that plugin off. */
  physics: Physics;
  /** These two are made at login. */
  world?: SyncWorld;
  entity?: Entity;
  game?: { dimension?: string };
  inventory?: { slots: ({ name: string } | null | undefined)[] };
  _client?: Emitter;
  _getDimensionName?(): string | undefined;
  blockAt?(position: Vector, extraInfos?: boolean): Block | null;
  blockAtEntityCursor?(entity?: Entity, range?: number, matcher?: Matcher | null): Block | null;
  getExplosionDamages?(...values: unknown[]): unknown;
  dig?(...values: unknown[]): unknown;
}
