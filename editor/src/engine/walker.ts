// The player of walk mode, moved by the library's tick.
import type { Input, Player, PlayerLike, Vec3 } from 'trueshape';
import type { Ray } from '../protocol';
import type { Document } from './document';
import { cellInFront } from './pointing';

/** A player who falls this far below the build starts again. */
const FALL_LIMIT = 24;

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
      const { box, pose, outcome } = build.tick({ position }, {}, { gravity: 0 });
      return outcome !== 'done' || pose !== 'standing' || build.overlap(box).length > 0;
    };
    while (position.y <= area.max.y && isBlocked()) position.y++;
    return position;
  }

  step(input: Input, ticks: number): Step {
    const { build, area } = this.document;
    let player;
    do {
      player = build.tick(this.player, input);
      this.player = player.position.y < area.min.y - FALL_LIMIT ? { position: this.start } : player;
    } while (--ticks > 0);
    return { player, eyeHeight: build.registry.eyeHeight(player.pose) };
  }
}
