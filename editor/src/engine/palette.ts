// The blocks that can be placed, by category.
import { Build, type Registry } from 'trueshape';
import { sizeText } from '../cells';
import type { PaletteItem } from '../protocol';

/** Minecraft's data has no categories, so these go by name. The first that fits applies. */
const CATEGORIES: [string, RegExp][] = [
  ['Stairs and slabs', /stairs|slab/],
  ['Fences and walls', /fence|_wall$|bars$|pane$|chain$/],
  ['Doors', /door/],
  ['Redstone', /redstone_[^o]|piston|button|lever|plate$|rail$|repeater|comparator|hopper|sensor/],
  ['Redstone', /observer|dispenser|dropper|tripwire|detector|command_block|target|crafter/],
  ['Lights', /torch$|lantern|candle|lamp|glowstone|froglight|shroomlight|campfire|_rod$|bulb/],
  ['Colours', /wool|carpet|concrete|terracotta|glass|stained|banner/],
  ['Furniture', /bed$|chest|table|furnace|barrel|shelf|anvil|cauldron|lectern|sign|pot(ted_|$)/],
  ['Furniture', /shulker|loom|smoker|stand$|cutter|grindstone|bell$|composter|ladder|head$|skull/],
  ['Wood', /planks|log2?$|wood$|hyphae|(crimson|warped)_stem|bamboo_(block|mosaic)/],
  ['Plants', /leaves|sapling|grass$|fern|bush|flower|tulip|vine|mushroom|fungus|roots|coral|kelp/],
  ['Plants', /poppy|dandelion|orchid|allium|bluet|daisy|lily|rose|lilac|peony|azalea|cactus|cane/],
  ['Plants', /wheat|carrots|potatoes|beetroot|melon|pumpkin|bamboo|dripleaf|plant|crop|petals/],
  ['Ground', /dirt|grass|sand$|gravel|clay|mud$|snow|ice$|_ore$|podzol|mycelium|nylium|farmland/],
  ['Ground', /water|lava|netherrack|soul_soil|bedrock|moss_block/],
  ['Stone', /stone|brick|slate|granite|diorite|andesite|tuff|basalt|quartz|prismarine|purpur/],
  ['Metal', /copper|iron|gold|diamond|emerald|netherite|lapis/],
];

const THUMBNAIL_SIDE = 72;

interface Entry extends PaletteItem {
  categories: string[];
  /** In lower case. */
  words: string;
}

function categoryOf(name: string): string {
  const [namespace, rest] = name.split(':');
  if (rest !== undefined && namespace !== 'minecraft') return namespace;
  return CATEGORIES.find(([, pattern]) => pattern.test(name))?.[0] ?? 'Other';
}

export class Palette {
  private readonly entries: Entry[];

  constructor(private readonly registry: Registry) {
    const defined = new Map(registry.definitions?.search().map((each) => [each.name, each]));
    const blocks = registry.blocks().filter(({ name }) => !/(^|[:_])air$/.test(name));
    this.entries = blocks.map(({ name, defaultState: state, unknown }) => {
      const definition = defined.get(name);
      const named = registry.game === '7dtd' ? 'Other' : categoryOf(name);
      const categories = definition?.categories.length
        ? definition.categories
        : [unknown ? 'Unknown' : named];
      const size = definition?.multiBlock;
      const detail = size && size.x * size.y * size.z > 1 ? sizeText(size) : '';
      const words = [name.replace('minecraft:', ''), definition?.material].join(' ').toLowerCase();
      return { state, name, detail, categories, words };
    });
  }

  categories(): string[] {
    return [...new Set(this.entries.flatMap(({ categories }) => categories))].sort();
  }

  /** Those with every word; for a search, the shortest names come first. */
  search(text: string, category: string, start: number, count: number) {
    const wanted = text.toLowerCase().replace('minecraft:', '').split(/\s+/).filter(Boolean);
    const found = this.entries.filter(
      ({ words, categories }) =>
        (!category || categories.includes(category)) && wanted.every((w) => words.includes(w)),
    );
    if (wanted.length > 0) found.sort((a, b) => a.name.length - b.name.length);
    return { total: found.length, items: found.slice(start, start + count) as PaletteItem[] };
  }

  thumbnail(state: number) {
    const side = THUMBNAIL_SIDE;
    return this.registry.render(state, { width: side, height: side, samples: 1, outline: false });
  }

  /** The colour, as 0xAARRGGBB, that the library draws each paint id with. */
  paints(): number[] {
    const { registry } = this;
    const solid = this.entries.find(({ state }) => registry.shape(state).boxes.length > 0);
    if (!solid) return [];
    const colours: number[] = [];
    const samples = new Build({ registry });
    for (let paint = 1; paint < 256; paint++) {
      samples.set([4 * paint, 0, 0], solid.state);
      samples.paint([4 * paint, 0, 0], 'up', paint);
    }
    const mesh = samples.mesh();
    samples.dispose();
    mesh.paint.forEach((paint, i) => (colours[paint] = mesh.colour[i]));
    return colours;
  }
}
