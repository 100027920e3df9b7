import { FACES, type Layer } from 'trueshape';
import type { Mirror } from './mirror';
import type { Bot, Entity, Matcher, SyncWorld } from './prismarine';

/** Stands in for an infinite range. It is longer than any world is wide. */
const LONGEST = 1e8;
/** The game's rule for an entity that has no eye height of its own. */
const EYE_SHARE = 0.85;

interface Manner {
  layer: Layer;
  /** How far past the surface `intersect` lies. */
  depth: number;
}

const AIMING: Manner = { layer: 'selection', depth: 0 };
const EXPLOSION: Manner = { layer: 'collision', depth: 0 };
/** `dig` takes a hit that is nearer than the face it aimed at, by any rounding, for an obstacle. */
const DIGGING: Manner = { layer: 'selection', depth: 1e-6 };

/** Replaces `bot.world.raycast` and the cursor. */
export class Caster {
  private manner = AIMING;
  private readonly replaced = new WeakSet<SyncWorld>();

  constructor(
    private readonly bot: Bot,
    private readonly mirror: () => Mirror | undefined,
  ) {
    bot.blockAtEntityCursor = (entity, range, matcher) => this.cursor(entity, range, matcher);
    this.castDuring('getExplosionDamages', EXPLOSION);
    this.castDuring('dig', DIGGING);
  }

  /** Both calls cast all their rays before they first wait. */
  private castDuring(name: 'getExplosionDamages' | 'dig', manner: Manner): void {
    const { bot } = this;
    const call = bot[name];
    if (!call) return;
    bot[name] = (...values) => {
      const outer = this.manner;
      this.manner = manner;
      try {
        return call.apply(bot, values);
      } finally {
        this.manner = outer;
      }
    };
  }

  replaceRaycast(world: SyncWorld): void {
    if (this.replaced.has(world)) return;
    this.replaced.add(world);
    const original = world.raycast;
    world.raycast = (from, direction, range = Infinity, matcher) => {
      const mirror = this.mirror();
      // A matcher is shown every cell and decides by itself, so no shape of ours comes into it.
      if (matcher || !mirror) return original.call(world, from, direction, range, matcher);
      const reach = Math.min(range, LONGEST);
      const to = {
        x: from.x + direction.x * reach,
        y: from.y + direction.y * reach,
        z: from.z + direction.z * reach,
      };
      if (!(reach >= 0) || !Number.isFinite(to.x + to.y + to.z)) return null;
      const hit = mirror.world.ray(from, to, this.manner);
      if (!hit) return null;
      const cell = from.clone().set(hit.cell.x, hit.cell.y, hit.cell.z);
      const block = mirror.blockAt(cell, hit.state, world);
      if (!block) return null;
      block.face = FACES.indexOf(hit.face);
      const { x, y, z } = hit.point;
      const { depth } = this.manner;
      block.intersect = from
        .clone()
        .set(x + direction.x * depth, y + direction.y * depth, z + direction.z * depth);
      return block;
    };
  }

  private cursor(
    entity: Entity | undefined = this.bot.entity,
    range = 256,
    matcher?: Matcher | null,
  ) {
    const { position, yaw, pitch, height = 0, eyeHeight = height * EYE_SHARE } = entity ?? {};
    if (!position || yaw === undefined || pitch === undefined) return null;
    const eye = position.clone().set(position.x, position.y + eyeHeight, position.z);
    const level = Math.cos(pitch);
    const look = eye.clone().set(-Math.sin(yaw) * level, Math.sin(pitch), -Math.cos(yaw) * level);
    return this.bot.world?.raycast(eye, look, range, matcher) ?? null;
  }
}
