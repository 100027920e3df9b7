// The keys, as they are listed on screen.
import type { Tool } from '../protocol';
import type { CameraMode } from '../view/cameras';
import { byId, make } from './dom';

type Hint = [keys: string, effect: string];

const CAMERA_HINTS: Record<CameraMode, Hint[]> = {
  orbit: [
    ['Drag', 'orbit'],
    ['Right drag', 'pan'],
    ['Wheel', 'zoom'],
  ],
  fly: [
    ['Drag', 'look'],
    ['W A S D', 'move'],
    ['Space', 'up'],
    ['Shift', 'down'],
    ['Q', 'faster'],
  ],
  walk: [
    ['W A S D', 'walk'],
    ['Space', 'jump'],
    ['Shift', 'sneak'],
    ['Q', 'sprint'],
    ['First click', 'take the mouse'],
    ['Esc', 'free it'],
  ],
};

const TOOL_HINTS: Record<Tool, Hint[]> = {
  inspect: [
    ['Click', 'keep details'],
    ['R', 'rotate block'],
  ],
  place: [
    ['Click', 'place'],
    ['R', 'rotate'],
    ['/', 'search'],
  ],
  remove: [['Click', 'remove']],
  pick: [['Click', 'pick']],
  paint: [['Click', 'paint']],
  paste: [
    ['Click', 'set down'],
    ['R', 'turn'],
    ['Enter', 'paste'],
    ['Esc', 'cancel'],
  ],
};

const ALL: Record<string, Hint[]> = {
  Files: [
    ['Ctrl O', 'open'],
    ['Ctrl S', 'save'],
    ['B', 'browse the folder'],
    ['Ctrl Z', 'undo'],
    ['Ctrl Y', 'redo'],
  ],
  Tools: [
    ['1 – 6', 'choose a tool'],
    ['Click', 'use it'],
    ['Middle click', 'pick a block'],
    ['R', 'next rotation'],
    ['/', 'search the blocks'],
  ],
  View: [
    ['O', 'orbit'],
    ['F', 'fly'],
    ['G', 'walk from the pointer'],
    ['Home', 'frame the build'],
    ['[ ] PgDn PgUp', 'move the cut'],
    ['C', 'collision boxes'],
    ['M', 'multi-block cells'],
    ['E', 'estimated shapes'],
  ],
  Orbit: CAMERA_HINTS.orbit,
  Fly: [...CAMERA_HINTS.fly, ['Arrows', 'look']],
  Walk: [...CAMERA_HINTS.walk, ['Arrows', 'look']],
};

const hint = ([keys, effect]: Hint) => make('span', 'hint', make('kbd', '', keys), effect);

export function showHints(mode: CameraMode, tool: Tool): void {
  byId('hints').replaceChildren(...[...CAMERA_HINTS[mode], ...TOOL_HINTS[tool]].map(hint));
}

export function showAllKeys(): void {
  const groups = Object.entries(ALL).map(([title, hints]) =>
    make('section', '', make('h2', '', title), ...hints.map(hint)),
  );
  byId('keys-list').replaceChildren(...groups);
  byId<HTMLDialogElement>('keys-dialog').showModal();
}
