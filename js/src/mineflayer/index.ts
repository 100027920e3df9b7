import type { PackLike, World } from 'trueshape';
import { Mirror } from './mirror';
import { Ticker } from './physics';
import type { Bot, SyncWorld } from './prismarine';
import { Caster } from './rays';
import { States } from './states';

export { Mirror };

export interface PluginOptions {
  /** The bots that load this plugin keep one world for each dimension. They must be on one server. */
  share?: boolean;
  /** Block packs, which can give the game's blocks other shapes. */
  packs?: readonly PackLike[];
}

/** What the plugin puts at `bot.trueshape`. */
export interface BotExtension {
  /** The mirror of the bot's world, for questions of your own. Absent unless it is logged in. */
  readonly world: World | undefined;
}

/** Keeps one bot in the mirror of the dimension that it is in. */
class Tracker {
  mirror: Mirror | undefined;
  private source: SyncWorld | undefined;
  private place = '';

  constructor(
    private readonly bot: Bot,
    private readonly states: States,
    private readonly mirrors: Map<string, Mirror>,
  ) {}

  join(source: SyncWorld): void {
    const { bot, mirrors } = this;
    const place = `${this.states.registry.game} ${bot._getDimensionName?.() ?? bot.game?.dimension}`;
    if (source === this.source && place === this.place) return;
    this.leave();
    this.mirror = mirrors.get(place) ?? new Mirror(this.states);
    this.source = source;
    this.place = place;
    mirrors.set(place, this.mirror);
    this.mirror.follow(source);
  }

  leave(): void {
    const { mirror, source } = this;
    this.mirror = this.source = undefined;
    if (!mirror || !source) return;
    if (mirror.sourceCount > 1) return mirror.unfollow(source);
    this.mirrors.delete(this.place);
    mirror.dispose();
  }
}

/** mineflayer aims from `eyeHeight`, so it follows the pose for `lookAt` and the cursor to agree. */
function followPose(bot: Bot, ticker: Ticker, states: States): void {
  let shown = ticker.pose;
  bot.prependListener('physicsTick', () => {
    const { pose } = ticker;
    if (bot.entity && (pose !== shown || pose !== 'standing'))
      bot.entity.eyeHeight = states.registry.eyeHeight(pose);
    shown = pose;
  });
}

function install(bot: Bot, states: States, mirrors: Map<string, Mirror>): void {
  const tracker = new Tracker(bot, states, mirrors);
  const extension: BotExtension = {
    get world() {
      return tracker.mirror?.world;
    },
  };
  Object.assign(bot, { trueshape: extension });
  if (bot.physics) followPose(bot, new Ticker(bot, states, () => tracker.mirror), states);
  const caster = new Caster(bot, () => tracker.mirror);
  const attach = () => {
    if (!bot.world) return;
    tracker.join(bot.world);
    caster.replaceRaycast(bot.world);
  };
  attach();
  // These run after mineflayer's own listeners, which make the world and change its dimension.
  bot._client?.on('login', attach);
  bot._client?.on('respawn', attach);
  bot.on('end', () => tracker.leave());
}

/** A plugin with options. The module itself is one without any. */
export function createPlugin({ share, packs }: PluginOptions = {}): (bot: object) => void {
  const versions = new Map<string | undefined, States>();
  const shared = new Map<string, Mirror>();
  return (given) => {
    const bot = given as Bot;
    if ('trueshape' in bot) throw new Error('this bot already has a trueshape plugin');
    const { minecraftVersion } = bot.registry.version;
    const states = versions.get(minecraftVersion) ?? new States(bot.registry, packs);
    versions.set(minecraftVersion, states);
    install(bot, states, share ? shared : new Map());
  };
}

export default createPlugin();
