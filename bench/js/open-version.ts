// Prints, as one JSON object, how long Node takes to load a version's blocks and collision shapes
// from minecraft-data. Each run is a new process, as modules are cached; its start is not counted.
//
//   npm run script -- bench/js/open-version.ts [VERSION]
import { execFileSync } from 'node:child_process';

interface Loaded {
  blocksArray: unknown[];
  blockCollisionShapes: { shapes: object };
}

interface Run {
  milliseconds: number;
  blocks: number;
  shapes: number;
}

const RUN_COUNT = 5;
const [, script = '', version = '1.21.4', mode] = process.argv;

function loadOnce(): Run {
  const start = performance.now();
  const load = require('minecraft-data') as (version: string) => Loaded | null;
  const data = load(version.replace('bedrock-', 'bedrock_'));
  if (!data) throw new Error(`minecraft-data has no version ${version}`);
  const { blocksArray, blockCollisionShapes } = data;
  const milliseconds = performance.now() - start;
  return {
    milliseconds,
    blocks: blocksArray.length,
    shapes: Object.keys(blockCollisionShapes.shapes).length,
  };
}

function bestRun(): Run | undefined {
  const runs = Array.from({ length: RUN_COUNT }, () => {
    const output = execFileSync(process.execPath, [script, version, '--once'], {
      encoding: 'utf8',
    });
    return JSON.parse(output) as Run;
  });
  return runs.sort((a, b) => a.milliseconds - b.milliseconds)[0];
}

const run = mode === '--once' ? loadOnce() : bestRun();
console.log(JSON.stringify({ version, node: process.version, ...run }));
