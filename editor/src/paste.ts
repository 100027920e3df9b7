// The piece that is about to be pasted. It follows the pointer until it is set down.
import { Group } from 'three';
import type { Transform, Vec3 } from 'trueshape';
import { cellBox, cellOf, keyOf, minus, sizeText } from './cells';
import { ask } from './client';
import type { Piece, Ray } from './protocol';
import { byId, counted, field, onClick, pointField } from './ui/dom';
import { report, withProgress } from './ui/notices';
import { COLOURS, Marker } from './view/markers';
import type { Stage } from './view/stage';
import { SectionObject } from './view/surfaces';

export class Paste {
  private piece?: Piece;
  private object?: SectionObject;
  private readonly holder = new Group();
  private readonly marker = new Marker();
  private at?: Vec3;
  private isSetDown = false;
  /** The place that the conflicts on screen are for. */
  private checked = '';

  private readonly showAt = pointField('paste-at', (point) => this.setDown(cellOf(point)));

  constructor(
    private readonly stage: Stage,
    private readonly refresh: () => void,
  ) {
    stage.world.add(this.holder, this.marker);
    onClick('paste-turn', () => this.transform({ rotate: 90 }));
    onClick('paste-mirror', () => this.transform({ mirror: 'x' }));
    onClick('paste-apply', () => this.apply());
    onClick('paste-cancel', () => this.cancel());
  }

  take(piece: Piece | undefined): void {
    this.at = undefined;
    this.isSetDown = false;
    this.show(piece);
  }

  private show(piece: Piece | undefined): void {
    const { ghost } = this.stage.materials;
    this.piece = piece;
    this.object?.release();
    this.object = piece && new SectionObject(piece.mesh, ghost, ghost);
    if (this.object) this.holder.add(this.object);
    byId('paste-piece').hidden = !piece;
    byId('paste-name').textContent = piece?.name ?? '';
    byId('paste-size').textContent = piece ? sizeText(piece.size) : '';
    byId('paste-status').textContent = '';
    this.hide();
    report(piece);
    this.refresh();
  }

  hide(): void {
    if (this.holder.visible) this.stage.invalidate();
    this.holder.visible = false;
    this.marker.reset();
    this.forgetConflicts();
  }

  forgetConflicts(): void {
    this.checked = '';
  }

  async follow(ray: Ray | undefined): Promise<void> {
    if (!this.piece) return;
    if (ray && !this.isSetDown) {
      const cell = await ask('cellInFront', ray);
      if (cell && !this.isSetDown) this.at = cell;
    }
    if (this.at && keyOf(this.at) !== this.checked) await this.check(this.at);
  }

  async click(ray: Ray): Promise<void> {
    const cell = await ask('cellInFront', ray);
    if (cell) this.setDown(cell);
  }

  async transform(transform: Transform): Promise<void> {
    if (this.piece)
      this.show(await withProgress('Turning the piece', ask('transformPiece', transform)));
  }

  async apply(): Promise<void> {
    if (!this.piece || !this.at) return;
    const done = await withProgress(
      'Pasting',
      ask('paste', this.at, field('paste-replace').checked),
    );
    report(done);
    if (!done?.refusal) this.cancel();
  }

  cancel(): void {
    void ask('dropPiece');
    this.take(undefined);
  }

  private setDown(cell: Vec3): void {
    this.at = cell;
    this.isSetDown = true;
    this.refresh();
  }

  private async check(at: Vec3): Promise<void> {
    this.checked = keyOf(at);
    const ghost = await ask('pasteGhost', at);
    if (!ghost || !this.piece || !this.checked) return;
    const { x, y, z } = this.piece.size;
    const { refusal, conflictCount } = ghost;
    const conflicts = ghost.conflicts.map((cell) => cellBox(minus(cell, at)));
    this.holder.position.copy(at);
    this.holder.visible = true;
    this.marker.reset(at);
    this.marker.frames(
      [[0, 0, 0, x, y, z]],
      refusal ? COLOURS.conflict : COLOURS.ghost,
      0.9,
      false,
    );
    this.marker.frames(conflicts, COLOURS.conflict, 0.12, false);
    this.marker.fill(conflicts, COLOURS.conflict, 0.5);
    this.showAt(at);
    byId('paste-status').textContent = conflictCount
      ? `${counted(conflictCount, 'cell')} in conflict`
      : (refusal ?? 'No conflicts');
    byId('paste-status').className = `badge ${refusal ? 'conflict' : 'exact'}`;
    this.stage.invalidate();
  }
}
