// Uses every codec that differs between Node and browsers, and returns what came of it.
import { Build, Definitions } from 'trueshape';

function attempt(bytes: Uint8Array): string {
  try {
    return Build.load(bytes).get([63, 1, 63]);
  } catch (error) {
    return (error as { code: string }).code;
  }
}

/** `given` holds files that Node compressed. */
export function tour(given: number[][]) {
  const step = { selection: [{ boxes: [[0, 0, 0, 1, 0.3, 1]] }] };
  const build = new Build({ game: '1.21.4', packs: [{ format: 1, blocks: { 'a:step': step } }] });
  build.fill([0, 0, 0], [63, 1, 63], 'stone');
  build.set([2, 2, 2], 'a:step');
  const start = { position: [0.5, 2, 0.5], onGround: true };
  const config = [{ name: 'blocks.xml', bytes: '<blocks><block name="a"/></blocks>' }];
  const patch = '<c><set xpath="//block/@name">b</set></c>';
  const definitions = new Definitions({ config, patches: [{ name: 'blocks.xml', bytes: patch }] });
  return {
    hit: build.ray([0.1, 3.3, 0.2], [2.9, 2, 2.8]),
    player: build.walk(start, [{ ticks: 14, forward: true, yaw: -44 }]).at(-1),
    saved: attempt(build.save('a.schem').files[0].bytes),
    given: given.map((bytes) => attempt(Uint8Array.from(bytes))),
    definitions: definitions.search().map(({ name }) => name),
  };
}
