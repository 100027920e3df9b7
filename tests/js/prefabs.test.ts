import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { Build, Definitions, prefabEntry } from 'trueshape';
import { corpusPath, pathsUnder, readFile } from './support/files';

const { config, patches } = Definitions.locate(pathsUnder('tests/data/7dtd'));
const game = { config: config.map(readFile), patches: patches.map(readFile) };
const blocksXml = (bytes: string | Uint8Array) => [{ name: 'blocks.xml', bytes }];
const patched = (operations: string) =>
  new Definitions({ ...game, patches: blocksXml(`<configs>${operations}</configs>`) });

describe('definitions', () => {
  it('are found in a game folder, with modlets in order of name', () => {
    const mod = (name: string) => [
      `G/Mods/${name}/Config/blocks.xml`,
      `G/Mods/${name}/ModInfo.xml`,
    ];
    const stray = ['G/Mods/NoInfo/Config/blocks.xml', 'G/Data/Config/items.xml'];
    const own = ['G/Data/Config/Blocks.xml', 'G/Data/Config/shapes.xml'];
    assert.deepEqual(Definitions.locate([...mod('b-2'), ...mod('b'), ...stray, ...own]), {
      config: own,
      patches: [mod('b')[0], mod('b-2')[0]],
    });
    assert.throws(() => Definitions.locate(mod('b')), { code: 'not_found' });
  });

  it('inherit, and can be searched', () => {
    const definitions = new Definitions(game);
    const { multiBlock, categories, rotations } = definitions.find('longBench') ?? assert.fail();
    assert.deepEqual([multiBlock.x, categories, rotations], [2, ['Furniture'], [0, 1, 2, 3]]);
    assert.equal(definitions.properties('marketStall')?.['Repair.planks'], '9');
    assert.deepEqual(definitions.search({ words: 'BENCH' })[0].name, 'longBench');
    assert.equal(definitions.search().length, definitions.count);
    assert.equal(definitions.find('nothing'), undefined);
  });

  it('take every kind of patch', () => {
    const crate = "/blocks/block[@name='crate']";
    const definitions = patched(`
      <set xpath="${crate}/property[@name='Group']/@value">Crates &amp; Café</set>
      <append xpath="${crate}"><property name="Weight" value="3"/></append>
      <insertAfter xpath="${crate}"><block name="barrel"><property name="Extends" value="crate"/></block></insertAfter>
      <setattribute xpath="//block[@name='barrel']" name="name">cask</setattribute>
      <remove xpath="//block[contains(@name, 'Curtain')]"/>
      <remove xpath="/blocks/block[@name='absent']"/>
      <remove xpath="/blocks/block["/>`);
    const { Group, Weight } = definitions.properties('cask') ?? {};
    assert.deepEqual([Group, Weight], ['Crates & Café', '3']);
    assert.equal(definitions.find('beadCurtain'), undefined);
    assert.equal(definitions.warnings.length, 2);
    assert.match(definitions.warnings[0], /line 7.*absent/);
  });

  it('know ends-with, and warn of a path that gives no nodes', () => {
    const definitions = patched(`
      <remove xpath="//block[ends-with(@name, 'Curtain') or ends-with(@name, 'crat')]"/>
      <remove xpath="//block[ends-with(@name)]"/>
      <remove xpath="count(//block)"/>`);
    assert.equal(definitions.find('beadCurtain'), undefined);
    assert.ok(definitions.find('crate'));
    assert.equal(definitions.warnings.length, 2);
  });

  it('are patched alike by a plain path and by the same one in brackets', () => {
    const names = ['crate', 'longBench', 'marketStall', 'terrLoam'];
    const result = (path: string) => {
      const definitions = patched(`<set xpath="${path}">7</set>`);
      return [definitions.warnings.length, ...names.map((name) => definitions.properties(name))];
    };
    const blocks = ['', "[@name='crate']", '[ @name = &quot;terrLoam&quot; ]', "[@name='a]/b']"];
    const rests = [
      '',
      "[@name='Group']",
      "[@name='Group'][@value='Ground']",
      '/property',
      "[@param1='']",
    ];
    const seen = new Set<string>();
    for (const path of blocks.flatMap((block) =>
      rests.map((rest) => `blocks/block${block}/property${rest}/@value`),
    )) {
      assert.deepEqual(result(path), result(`(/${path})`), path);
      seen.add(JSON.stringify(result(path)));
    }
    assert.ok(seen.size > 6);
  });

  it('are read in any encoding', () => {
    const text = (encoding: string) =>
      `<?xml version="1.0" encoding="${encoding}"?>\r\n<blocks><block name="café"/></blocks>`;
    for (const bytes of [
      Buffer.from(`\ufeff${text('UTF-8')}`),
      Buffer.from(`\ufeff${text('UTF-16')}`, 'utf16le'),
      Buffer.from(`\ufeff${text('UTF-16')}`, 'utf16le').swap16(),
      Buffer.from(text('ISO-8859-1'), 'latin1'),
    ])
      assert.ok(new Definitions({ config: blocksXml(bytes) }).find('café'));
  });

  it('refuse malformed XML and entities', () => {
    const read = (text: string) => () => new Definitions({ config: blocksXml(text) });
    const cut = '<blocks>\n<block name="a">\n</blocks>';
    assert.throws(read(cut), { code: 'format', message: /^blocks\.xml: line [23]/ });
    assert.throws(read('<!DOCTYPE b [<!ENTITY e "x">]><blocks/>'), /entities are not read/);
    const config = blocksXml(Buffer.from('<blocks>\n<block name="é"/></blocks>', 'latin1'));
    assert.throws(() => new Definitions({ config }), /line 2.*not valid utf-8/);
    assert.throws(read(''), { code: 'format' });
  });

  it('of a real game count as they should under each modlet', (test) => {
    const folder = corpusPath(test, '7dtd/data');
    if (!folder) return;
    const found = Definitions.locate(pathsUnder(folder));
    const { modlets } = JSON.parse(readFileSync(`${folder}/expected.json`, 'utf8'));
    for (const [name, expected] of Object.entries<{ definitions: number }>(modlets)) {
      const patches = found.patches.filter((file) => file.includes(name)).map(readFile);
      const definitions = new Definitions({ config: found.config.map(readFile), patches });
      assert.equal(definitions.count, expected.definitions, name);
      definitions.dispose();
    }
  });
});

describe('a prefab', () => {
  function market(): Build {
    const definitions = new Definitions(game);
    const build = new Build({ definitions });
    definitions.dispose();
    build.fill([0, 0, 0], [5, 0, 5], 'terrLoam');
    build.place([2, 1, 2], 'marketStall', { rotation: 1 });
    build.place([4, 1, 4], 'crate');
    build.paint([4, 1, 4], 'up', 7);
    build.setProperty('Tags', 'shop, outdoor');
    build.setProperty('YOffset', '-1');
    return build;
  }

  it('refuses overlaps and wrong rotations', () => {
    const build = market();
    assert.deepEqual(build.occupants([2, 2, 3]), [{ x: 2, y: 1, z: 2 }]);
    assert.equal(build.place([2, 2, 3], 'crate').reason, 'occupied');
    assert.equal(build.place([0, 4, 0], 'longBench', { rotation: 9 }).reason, 'rotation');
    assert.equal(build.registry.describe(build.stateAt([2, 1, 2])).footprint.length, 5);
    assert.equal(build.registry.faceName('south'), 'north');
  });

  it('lends its registry to a piece, although the definitions were disposed', () => {
    const build = market();
    const piece = Build.load(build.save('piece.tts').files, { registry: build.registry });
    assert.ok(build.paste(piece, [6, 0, 0]).ok);
    assert.deepEqual(build.occupants([8, 2, 3]), [{ x: 8, y: 1, z: 2 }]);
  });

  it('is saved with its companions, listed and read back', () => {
    const { files } = market().save('market.tts');
    const names = files.map(({ name }) => name);
    assert.deepEqual([...names].sort(), ['market.blocks.nim', 'market.tts', 'market.xml']);

    const entry = prefabEntry([...files, { name: 'market.jpg', bytes: '' }], { dir: 'POIs' });
    const { name, dir, tags, yOffset, hasPreview } = entry ?? assert.fail();
    assert.deepEqual(
      [name, dir, tags, yOffset, hasPreview],
      ['market', 'POIs', ['shop', 'outdoor'], -1, true],
    );
    assert.equal(prefabEntry(files, { contains: 'longBench' }), null);

    const build = Build.load(files, { definitions: new Definitions(game) });
    assert.deepEqual(
      [build.isPrefab, build.yOffset, build.paintAt([4, 1, 4], 'up')],
      [true, -1, 7],
    );
    assert.equal(build.registry.describe(build.stateAt([2, 1, 2])).rotation, 1);
    assert.ok(build.mesh().paint.includes(7));
  });
});
