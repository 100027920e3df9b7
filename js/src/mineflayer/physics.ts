import { type Player, type Pose, TrueshapeError, type Vec3, type World } from 'trueshape';
import { copySurroundings, showsOwnWorld } from './foreign';
import type { Mirror } from './mirror';
import type { BlockSource, Bot, Physics, PlayerState } from './prismarine';
import { QuickBlocks } from './quick-blocks';
import { changedSettings } from './settings';
import type { States } from './states';

/** What a PlayerState has no field for, such as the pose, travels with it under this key. */
const LAST_TICK = Symbol('trueshape');
type State = PlayerState & { [LAST_TICK]?: Player | null };

const BOOTS_SLOT = 8;
const DEGREES = 1 / (Math.PI / 180);
const COBWEB = { x: 0.25, y: 0.05, z: 0.25 };

/** `isInWeb` stands for this, and users may clear it. */
const isCobweb = (stuck?: Vec3 | null) => stuck?.x === COBWEB.x;

/** mineflayer gives a level of 0 or less for amplifiers past 127. */
const level = (given = 0) => (given > 0 ? given : 0);

/** Replaces `bot.physics.simulatePlayer`. */
export class Ticker {
  private readonly physics: Physics;
  private readonly original: Physics['simulatePlayer'];
  private readonly isOwnWorld = new WeakMap<BlockSource, boolean>();
  private lastOwnWorld: BlockSource | undefined;
  private quickBlocks: QuickBlocks | undefined;
  private lastState: State | undefined;
  private lastApplied: Player | null = null;

  constructor(
    private readonly bot: Bot,
    private readonly states: States,
    private readonly mirror: () => Mirror | undefined,
  ) {
    this.physics = bot.physics;
    this.original = bot.physics.simulatePlayer;
    bot.physics.simulatePlayer = (state, world) => this.simulate(state, world);
  }

  get pose(): Pose {
    return this.applied()?.pose ?? 'standing';
  }

  /** The last tick that became the bot's own. The pathfinder's trials never do. */
  private applied(): Player | null {
    const state = this.lastState;
    if (state && state.pos === this.bot.entity?.position)
      this.lastApplied = state[LAST_TICK] ?? null;
    return this.lastApplied;
  }

  private simulate(state: State, source: BlockSource): State {
    let before = state[LAST_TICK];
    if (before === undefined) before = this.applied();
    this.lastState = state;
    const glides =
      state.elytraFlying && state.elytraEquipped && !state.onGround && !state.levitation;
    const isOwn = source === this.lastOwnWorld || this.recognise(source);
    const world = isOwn
      ? this.mirror()?.world
      : copySurroundings(source, state, this.physics, this.states);
    try {
      const swims = isOwn && state.isInWater && this.isWaistDeep(state);
      const after = world && !glides && !swims ? this.tick(world, state, before) : null;
      if (after) writeBack(after, state);
      else this.original.call(this.physics, state, (isOwn && this.quickView()) || source);
      state[LAST_TICK] = after;
    } finally {
      if (!isOwn) world?.dispose();
    }
    return state;
  }

  private recognise(source: BlockSource): boolean {
    if (!this.isOwnWorld.has(source)) this.isOwnWorld.set(source, showsOwnWorld(this.bot, source));
    if (this.isOwnWorld.get(source)) this.lastOwnWorld = source;
    return source === this.lastOwnWorld;
  }

  /** Null if the tick is outside our rules. */
  private tick(world: World, state: PlayerState, before: Player | null): Player | null {
    const { pos, control } = state;
    const at = before?.position;
    const undisturbed = at && at.x === pos.x && at.y === pos.y && at.z === pos.z ? before : null;
    const attribute = state.attributes?.[this.physics.movementSpeedAttribute];
    const player = {
      position: pos,
      velocity: state.vel,
      onGround: state.onGround,
      hitHorizontal: state.isCollidedHorizontally,
      hitVertical: state.isCollidedVertically,
      jumpDelay: state.jumpTicks,
      sprinting: before?.sprinting,
      sneaking: before?.sneaking,
      pose: before?.pose,
      box: undisturbed?.box,
      fallDistance: undisturbed ? undisturbed.fallDistance : 0,
      support: undisturbed?.support,
      stuck: state.isInWeb ? COBWEB : isCobweb(undisturbed?.stuck) ? null : undisturbed?.stuck,
    };
    const input = {
      yaw: DEGREES * (Math.PI - state.yaw), // as mineflayer tells the server
      forward: control.forward,
      back: control.back,
      left: control.left,
      right: control.right,
      jump: control.jump || state.jumpQueued,
      sneak: control.sneak,
      sprint: control.sprint,
      sprintGiven: true, // mineflayer tells the server that it sprints whenever the control is set
      walksOnSnow: this.bot.inventory?.slots[BOOTS_SLOT]?.name === 'leather_boots',
      speed: attribute ? 0 : level(state.speed), // the server's attribute includes these two
      slowness: attribute ? 0 : level(state.slowness),
      jumpBoost: level(state.jumpBoost),
      slowFalling: level(state.slowFalling),
      levitation: level(state.levitation),
    };
    try {
      const settings = changedSettings(this.physics, attribute);
      const after = world.tick(player, input, settings);
      if (after.outcome !== 'done') return null;
      const position = this.states.isLegacy && !undisturbed && offWalls(world, pos, this.physics);
      if (!position) return after;
      const eased = world.tick({ ...player, position }, input, settings);
      return eased.outcome === 'done' ? eased : null;
    } catch (error) {
      if (isOutOfRange(error)) return null;
      throw error;
    }
  }

  private isWaistDeep({ pos }: PlayerState): boolean {
    return this.physics.playerHeight >= 1.5 && this.quickView()?.isWaistDeep(pos) === true;
  }

  private quickView(): QuickBlocks | undefined {
    const { world } = this.bot;
    const mirror = this.mirror();
    if (!world || !mirror) return undefined;
    if (this.quickBlocks?.mirror !== mirror) this.quickBlocks = new QuickBlocks(world, mirror);
    return this.quickBlocks.refreshed();
  }
}

/** A server can send NaN or an absurd velocity, and that must not end the bot's process. */
const isOutOfRange = (error: unknown) =>
  error instanceof TrueshapeError && (error.code === 'argument' || error.code === 'limit');

function writeBack(after: Player, state: PlayerState): void {
  const { pos, vel } = state;
  const { position, velocity } = after;
  pos.x = position.x;
  pos.y = position.y;
  pos.z = position.z;
  vel.x = velocity.x;
  vel.y = velocity.y;
  vel.z = velocity.z;
  state.onGround = after.onGround;
  state.isCollidedHorizontally = after.hitHorizontal;
  state.isCollidedVertically = after.hitVertical;
  state.jumpTicks = after.jumpDelay;
  state.jumpQueued = false;
  state.isInWeb = isCobweb(after.stuck);
  state.isInWater = false;
  state.isInLava = false;
  state.elytraFlying = false;
  state.fireworkRocketDuration = 0;
}

/**
 * The original engine's body is narrower than the game's by 2.4e-8, and a position such as 2.3 has
 * lost the box's last bits, so the game's body can start just inside a wall that the bot touches.
 * Up to 1.12 that wall would then stop nothing. Returns a position clear of it, if one is needed.
 */
function offWalls(world: World, { x, y, z }: Vec3, physics: Physics): Vec3 | undefined {
  const SHALLOW = 1e-7;
  const half = Math.fround(2 * physics.playerHalfWidth) / 2;
  const body = [x - half, y, z - half, x + half, y + physics.playerHeight, z + half];
  const clear = { x, y, z };
  for (const { box } of world.overlap(body)) {
    if (body[3] - box[0] < SHALLOW) clear.x = x - SHALLOW;
    else if (box[3] - body[0] < SHALLOW) clear.x = x + SHALLOW;
    else if (body[5] - box[2] < SHALLOW) clear.z = z - SHALLOW;
    else if (box[5] - body[2] < SHALLOW) clear.z = z + SHALLOW;
  }
  return clear.x === x && clear.z === z ? undefined : clear;
}
