// A flat world on this machine alone, whose server checks every move:
//
//   npm run build && npm run script -- examples/flying-squid/server.ts [VERSION] [PORT]
import { checkMoves } from './check-moves';
import { localSettings } from './settings';

const [version = '1.21.4', port = '25565'] = process.argv.slice(2);
const server = require('flying-squid').createMCServer(localSettings(version, Number(port)));
checkMoves(server, server.warn);
