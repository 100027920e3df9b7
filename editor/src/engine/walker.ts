// The player of walk mode, moved by the library's tick.
import type { Input, Player, PlayerLike, Vec3 } from 'trueshape';
import type { Ray } from '../protocol';
import type { Document } from './document';
import { cellInFront } from './pointing';

/** A player who falls this far below the build starts again. */
const FALL_LIMIT = 24;
/** The tick has no rules for fluids, so the player paddles at these speeds, in blocks a tick. */
const PADDLE = { along: 0.1, up: 0.25, down: -0.05 };

export interface Step {
  player: Player;
  eyeHeight: number;
}

export class Walker {
  private player: PlayerLike;

  constructor(
    private readonly document: Document,
    private readonly start: Vec3,
  ) {
    this.player = { position: start };
  }

  /** The lowest place with room for a player above what a ray meets, the middle, or any block. */
  static startFor(document: Document, ray: Ray): Vec3 {
    const { build, area } = document;
    const [x, z] = [(area.min.x + area.max.x) / 2 + 0.5, (area.min.z + area.max.z) / 2 + 0.5];
    const down = { from: { x, y: area.max.y + 2, z }, to: { x, y: area.min.y - 1, z } };
    const hit = document.hit(ray) ?? document.hit(down);
    let cell = (hit && cellInFront(document, ray, hit)) ?? area.max;
    if (!hit) {
      build.forEach((_, first) => {
        cell = first;
        return false;
      });
    }
    const position = { x: cell.x + 0.5, y: cell.y, z: cell.z + 0.5 };
    const isBlocked = () => {
      const { box, pose } = build.tick({ position }, {}, { gravity: 0 });
      return pose !== 'standing' || build.overlap(box).length > 0;
    };
    while (position.y <= area.max.y && isBlocked()) position.y++;
    return position;
  }

  step(input: Input, ticks: number): Step {
    const { build, area } = this.document;
    let player;
    do {
      player = build.tick(this.player, input);
      if (player.outcome === 'in_fluid') player = this.paddle(player, input);
      this.player = player.position.y < area.min.y - FALL_LIMIT ? { position: this.start } : player;
    } while (--ticks > 0);
    return { player, eyeHeight: build.registry.eyeHeight(player.pose) };
  }

  private paddle(player: Player, { forward, back, left, right, jump, yaw = 0 }: Input): Player {
    const { build } = this.document;
    const { x, z } = build.registry.look(yaw, 0);
    const ahead = PADDLE.along * (Number(!!forward) - Number(!!back));
    const aside = PADDLE.along * (Number(!!left) - Number(!!right));
    const rise = jump || player.hitHorizontal ? PADDLE.up : PADDLE.down;
    const velocity = { x: ahead * x + aside * z, y: rise, z: ahead * z - aside * x };
    const { position, onGround, hitHorizontal } = build.move(player.position, velocity);
    return { ...player, position, velocity, onGround, hitHorizontal };
  }
}
