// The block that the place tool holds.
import type { Vec3 } from 'trueshape';
import { minus } from '../cells';
import type { Ghost, PaletteItem, Ray, Report } from '../protocol';
import type { Document } from './document';
import { INFLATE, cellInFront, ghostOf } from './pointing';

export class Hand {
  private state?: number;
  /** Once picked or rotated it stays that way round. Until then it faces as a player's would. */
  private isFixed = false;

  constructor(private readonly document: Document) {}

  hold(state: number, isFixed = false): PaletteItem {
    const { registry, isPrefab } = this.document.build;
    const { rotations } = registry.block(state);
    const isAllowed = rotations.includes(registry.describe(state).rotation);
    this.state = isAllowed || !isPrefab ? state : registry.nextRotation(state);
    this.isFixed = isFixed;
    const { name, rotation, properties } = registry.describe(this.state);
    const values = Object.entries(properties).map(([key, value]) => `${key}=${value}`);
    const detail = isPrefab ? `rotation ${rotation}` : isFixed ? values.join(' ') : '';
    return { state: this.state, name, detail };
  }

  pick(ray: Ray): PaletteItem | undefined {
    const hit = this.document.hit(ray);
    return hit ? this.hold(hit.state, true) : undefined;
  }

  rotate(ray?: Ray): PaletteItem | undefined {
    const shown = (ray && this.plan(ray)?.state) ?? this.state;
    if (shown === undefined) return undefined;
    return this.hold(this.document.build.registry.nextRotation(shown), true);
  }

  ghost(ray: Ray): Ghost | undefined {
    const plan = this.plan(ray);
    if (!plan) return undefined;
    const { build } = this.document;
    const outcome = build.place(plan.at, plan.state, { dryRun: true });
    const state = outcome.ok ? outcome.state : plan.state;
    const { boxes, edges } = build.registry.shape(state, { inflate: INFLATE });
    return { ...ghostOf(plan.at, outcome), boxes, edges };
  }

  place(ray: Ray): Report | undefined {
    if (this.state === undefined) return { refusal: 'Choose a block first', warnings: [] };
    const plan = this.plan(ray);
    return plan && this.document.edit((build) => build.place(plan.at, plan.state));
  }

  private plan(ray: Ray): { at: Vec3; state: number } | undefined {
    const { document, state } = this;
    const hit = document.hit(ray);
    const at = cellInFront(document, ray, hit);
    if (!at || state === undefined) return undefined;
    if (!hit || this.isFixed) return { at, state };
    return {
      at,
      state: document.build.registry.stateForClick(state, hit, minus(ray.to, ray.from)),
    };
  }
}
