// The panels that describe the block under the pointer, the player and the build.
import { sizeOf, sizeText } from '../cells';
import type { Step } from '../engine/walker';
import type { Inspection, Summary } from '../protocol';
import { byId, counted, fillRows, fillWarnings, make, pointText, shortName } from './dom';

/** The properties of a definition that bear on its shape come first. */
const LEADING = ['Shape', 'Model', 'Material', 'MultiBlockDim', 'AllowedRotations', 'Collide'];
const rank = (name: string) => (LEADING.includes(name) ? LEADING.indexOf(name) : LEADING.length);

export function showBlock(block: Inspection): void {
  const { cell, name, properties, rotation, paint, accuracy, boxes, footprint, definition } = block;
  const chips = Object.entries(properties).map(([key, value]) =>
    make('code', '', `${key}=${value}`),
  );
  byId('block-name').textContent = shortName(name);
  byId('block-name').title = name;
  fillRows(byId('block-facts'), [
    ['Cell', pointText(cell)],
    ['State', chips.length > 0 ? make('span', 'chips', ...chips) : undefined],
    ['Id', block.legacy],
    ['Rotation', rotation?.toString()],
    ['Face', block.face],
    ['Paint', paint ? String(paint) : undefined],
    ['Covers', footprint.length > 0 ? counted(footprint.length + 1, 'cell') : undefined],
    ['Shape', `${boxes.length} ${boxes.length === 1 ? 'box' : 'boxes'}`],
    ['Accuracy', make('span', `badge ${accuracy}`, accuracy)],
  ]);
  byId('definition').hidden = !definition;
  fillRows(
    byId('definition-facts'),
    Object.entries(definition ?? {}).sort(([a], [b]) => rank(a) - rank(b)),
  );
}

export function clearBlock(): void {
  byId('block-name').textContent = '';
  byId('block-facts').replaceChildren();
  byId('definition').hidden = true;
}

export function showPlayer({ player }: Step): void {
  const { onGround, hitHorizontal, sprinting, pose, velocity } = player;
  const states = [
    onGround ? 'on the ground' : 'in the air',
    hitHorizontal && 'blocked',
    sprinting && 'sprinting',
    pose !== 'standing' && pose,
  ];
  fillRows(byId('player-facts'), [
    ['Velocity', pointText(velocity, 3)],
    ['State', states.filter(Boolean).join(', ')],
  ]);
}

export function showTitle({ name, modified }: Summary): void {
  document.title = `${modified ? '• ' : ''}${name} – trueshape`;
}

export function showBuild({ name, format, game, area, blocks, warnings, ...rest }: Summary): void {
  byId('build-name').textContent = name;
  byId('modified').hidden = !rest.modified;
  byId<HTMLButtonElement>('undo').disabled = !rest.canUndo;
  byId<HTMLButtonElement>('redo').disabled = !rest.canRedo;
  fillRows(byId('build-facts'), [
    ['Format', format],
    ['Game', game],
    ['Size', sizeText(sizeOf(area))],
    ['Blocks', blocks.toLocaleString('en')],
    ['Ground', rest.isPrefab ? `y = ${rest.groundY}` : undefined],
  ]);
  fillWarnings('build-warnings', warnings);
}
