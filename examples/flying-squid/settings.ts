/** flying-squid's defaults listen on every interface, authenticate online and write to the disk. */
export function localSettings(version: string, port: number): object {
  return {
    ...require('flying-squid/config/default-settings.json'),
    version,
    host: '127.0.0.1',
    port,
    'online-mode': false,
    logging: false,
    worldFolder: undefined,
    gameMode: 0,
    'view-distance': 2,
    generation: { name: 'superflat', options: {} },
  };
}
