// The dialog that saves the build as a download.
import type { FileData } from 'trueshape';
import { ask } from '../client';
import type { Summary } from '../protocol';
import { byId, field, make } from './dom';
import { notify, report, withProgress } from './notices';

type Format = [extension: string, name: string, about: string];

const JAVA: Format[] = [
  ['.schem', 'Sponge schematic', 'For WorldEdit'],
  ['.litematic', 'Litematica schematic', 'For Litematica'],
  ['.nbt', 'Structure', 'For structure blocks and data packs'],
];
const PREFAB: Format[] = [
  ['.zip', 'Prefab in one archive', 'The .tts with its companion files'],
  ['.tts', 'Prefab as separate files', 'The browser may ask to allow several downloads'],
];
const GLB: Format = ['.glb', 'Model', 'The surface, for Blender or a game engine'];

/** How long the browser has to start a download, in milliseconds. */
const ADDRESS_LIFETIME = 60_000;

function download({ name, bytes }: FileData): void {
  const href = URL.createObjectURL(new Blob([bytes], { type: 'application/octet-stream' }));
  Object.assign(make('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), ADDRESS_LIFETIME);
}

async function save(typed: string, extension: string): Promise<void> {
  const stem = (typed.endsWith(extension) && typed.slice(0, -extension.length)) || typed;
  const saved = await withProgress(`Saving ${stem}${extension}`, ask('save', stem, extension));
  saved.files.forEach(download);
  notify('done', `Saved ${saved.files.map(({ name }) => name).join(', ')}`);
  report(saved);
}

export function showSave({ name, game, isPrefab }: Summary): void {
  // The library writes no format that holds Bedrock's blocks.
  const formats = [...(isPrefab ? PREFAB : game.startsWith('bedrock') ? [] : JAVA), GLB];
  const own = (!isPrefab && formats.find(([extension]) => name.endsWith(extension))) || formats[0];
  const choices = formats.map((format) => {
    const [value, title, about] = format;
    const radio = Object.assign(make('input'), {
      type: 'radio',
      name: 'format',
      value,
      checked: format === own,
    });
    return make(
      'label',
      'format',
      radio,
      make('span', '', title, make('small', '', about)),
      make('code', '', value),
    );
  });
  byId('save-formats').replaceChildren(...choices);
  field('save-name').value = name.replace(/\.[^.]*$/, '') || name;
  const form = byId<HTMLFormElement>('save-form');
  form.onsubmit = () =>
    void save(field('save-name').value.trim(), String(new FormData(form).get('format')));
  byId<HTMLDialogElement>('save-dialog').showModal();
}
