import { type PackLike, TrueshapeError, type World } from 'trueshape';
import { Mirror } from './mirror';
import { Ticker } from './physics';
import type { Arrival, Bot, SyncWorld } from './prismarine';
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
  /** From the latest respawn. mineflayer's own record misses worlds that are of one type. */
  private worldName: string | undefined;

  constructor(
    private readonly bot: Bot,
    private readonly states: States,
    /** Absent if the bot has a mirror to itself, which then lasts through every dimension. */
    private readonly mirrors: Map<string, Mirror> | undefined,
  ) {
    for (const event of ['login', 'respawn']) {
      bot._client?.prependListener(event, ({ worldState, worldName }: Arrival = {}) => {
        this.worldName = worldState?.name ?? worldName;
      });
    }
  }

  private currentPlace(): string {
    const { bot } = this;
    // Up to 1.15 a world has no name, and mineflayer's stand-in for one is never updated.
    const hasNames = !bot.registry.supportFeature?.('dimensionIsAnInt');
    const name = hasNames ? (this.worldName ?? bot._getDimensionName?.()) : undefined;
    const place = name ?? bot.game?.dimension ?? '';
    return `${this.states.registry.game} ${place.replace(/^minecraft:/, '')}`;
  }

  join(source: SyncWorld): void {
    const { mirrors } = this;
    const place = mirrors ? this.currentPlace() : '';
    if (source === this.source && place === this.place) return;
    this.leave();
    this.mirror = mirrors?.get(place) ?? new Mirror(this.states);
    this.source = source;
    this.place = place;
    mirrors?.set(place, this.mirror);
    this.mirror.follow(source);
  }

  leave(): void {
    const { mirror, source } = this;
    this.mirror = this.source = undefined;
    if (!mirror || !source) return;
    if (mirror.sourceCount > 1) return mirror.unfollow(source);
    this.mirrors?.delete(this.place);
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

function install(bot: Bot, states: States, mirrors?: Map<string, Mirror>): void {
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
  // By these mineflayer has made the world or changed its dimension, and the user has not heard.
  bot.prependListener('login', attach);
  bot.prependListener('game', attach);
  bot.on('end', () => {
    bot.off('game', attach);
    tracker.leave();
  });
}

/** A plugin with options. The module itself is one without any. */
export function createPlugin({ share, packs }: PluginOptions = {}): (bot: object) => void {
  const versions = new Map<string | undefined, States>();
  const shared = new Map<string, Mirror>();
  return (given) => {
    const bot = given as Bot;
    if (!bot?.registry)
      throw new TrueshapeError('argument', 'give the plugin to bot.loadPlugin, which calls it');
    if ('trueshape' in bot)
      throw new TrueshapeError('argument', 'this bot already has a trueshape plugin');
    const { minecraftVersion } = bot.registry.version;
    const states = versions.get(minecraftVersion) ?? new States(bot.registry, packs);
    versions.set(minecraftVersion, states);
    install(bot, states, share ? shared : undefined);
  };
}

export default createPlugin();
