// The switches and the cut-away height.
import type { Layer } from 'trueshape';
import { ask, coalesced } from '../client';
import { MARKS, type Summary } from '../protocol';
import type { Stage } from '../view/stage';
import { byId, field } from './dom';

const CELL_LINE_STRENGTHS = { selection: 0.12, collision: 0.5 };

export class ViewPanel {
  private readonly cut = field('cut');
  private hasPaint = false;

  private readonly send = coalesced(() =>
    ask('setView', {
      layer: this.layer,
      cutY: this.cutY,
      multiBlocks: field('show-multi').checked,
    }),
  );

  constructor(private readonly stage: Stage) {
    byId('view-options').addEventListener('input', () => this.apply());
  }

  get layer(): Layer {
    return field('show-collision').checked ? 'collision' : 'selection';
  }

  private get cutY(): number | undefined {
    return this.cut.value === this.cut.max ? undefined : this.cut.valueAsNumber;
  }

  /** A cut stays where it is while the build grows. */
  fit({ area, isPrefab }: Summary, keepCut: boolean): void {
    this.hasPaint = isPrefab;
    const cutY = keepCut ? this.cutY : undefined;
    Object.assign(this.cut, { min: area.min.y, max: area.max.y, value: cutY ?? area.max.y });
    this.apply();
  }

  moveCut(by: number): void {
    this.cut.stepUp(by);
    this.apply();
  }

  private apply(): void {
    const { materials } = this.stage;
    materials.showMarks(
      (this.hasPaint ? MARKS.painted : 0) |
        (field('show-estimated').checked ? MARKS.estimated | MARKS.unknown : 0) |
        (field('show-multi').checked ? MARKS.multiBlock : 0),
    );
    materials.uniforms.lineStrength.value = CELL_LINE_STRENGTHS[this.layer];
    byId('cut-value').textContent = this.cutY === undefined ? 'off' : `y ≤ ${this.cutY}`;
    this.stage.invalidate();
    void this.send();
  }
}
