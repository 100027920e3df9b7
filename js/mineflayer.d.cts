// The module is the plugin itself, so that `bot.loadPlugin(require('trueshape/mineflayer'))` works.
import type * as all from './types/mineflayer/index';

declare function plugin(bot: object): void;

declare namespace plugin {
  const createPlugin: typeof all.createPlugin;
  const Mirror: typeof all.Mirror;
  type Mirror = all.Mirror;
  type PluginOptions = all.PluginOptions;
  type BotExtension = all.BotExtension;
}

// Without mineflayer's types this does nothing.
declare module 'mineflayer' {
  interface Bot {
    /** There once the plugin has been loaded. */
    trueshape: all.BotExtension;
  }
}

export = plugin;
