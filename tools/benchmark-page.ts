// Puts the figures of a full `make bench` into docs/benchmark.md, and draws its chart. Given the
// reports of several runs, it takes the median of each figure.
import { readFileSync, writeFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';

interface Row {
  workload: string;
  scene: string;
  ours: number;
  peer: number;
  ratio: number;
}

interface Figure {
  name: string;
  scene: string;
  value: number;
  unit: string;
}

interface Report {
  rows: Row[];
  extra: { quick: boolean; figures: Figure[] };
}

const PAGE = 'docs/benchmark.md';
const CHART = 'docs/images/benchmark.svg';
const CHARTED = [
  'rays-batch-near',
  'rays-batch-far',
  'rays-single-near',
  'rays-single-far',
  'move',
];
const SCENE_COLOURS = ['#2b6cb0', '#dd6b20', '#2f855a', '#805ad5'];

const distinct = (values: string[]): string[] => [...new Set(values)];

function rounded(value: number): string {
  return Number(value.toPrecision(value < 10 ? 2 : 3)).toLocaleString('en-GB');
}

function duration(nanoseconds: number): string {
  if (nanoseconds >= 1e6) return `${rounded(nanoseconds / 1e6)} ms`;
  return `${rounded(nanoseconds)} ns`;
}

function table(head: string[], lines: string[][]): string {
  const rule = head.map(() => '---');
  return [head, rule, ...lines].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

function ratioTable(rows: Row[], scenes: string[]): string {
  const lines = distinct(rows.map((row) => row.workload)).map((workload) => [
    `\`${workload}\``,
    ...scenes.map((scene) => {
      const row = rows.find((each) => each.workload === workload && each.scene === scene);
      return row ? `**${rounded(row.ratio)}** (${duration(row.ours)})` : '';
    }),
  ]);
  return table(['Workload', ...scenes], lines);
}

function extraTables(figures: Figure[], scenes: string[]): string {
  const names = distinct(figures.map((figure) => figure.name));
  const groups = names.map((name) => figures.filter((figure) => figure.name === name));
  const byScene = groups
    .filter((group) => group.length > 1)
    .map((group) => [
      `\`${group[0]?.name}\``,
      ...group.map((figure) => rounded(figure.value)),
      group[0]?.unit ?? '',
    ]);
  const single = groups
    .filter((group) => group.length === 1)
    .flat()
    .map((figure) => [`\`${figure.name}\``, `${rounded(figure.value)} ${figure.unit}`]);
  return `${table(['Figure', ...scenes, 'Unit'], byScene)}\n\n${table(['Figure', 'Value'], single)}`;
}

function chart(rows: Row[], scenes: string[]): string {
  const [left, top, width, bar, gap] = [130, 56, 540, 14, 14];
  const shown = rows.filter((row) => CHARTED.includes(row.workload));
  const scale = width / Math.max(...shown.map((row) => row.ratio));
  const band = scenes.length * bar + gap;
  const bottom = top + CHARTED.length * band;
  const text = (x: number, y: number, words: string, anchor = 'start'): string =>
    `<text x="${x.toFixed(1)}" y="${y}" text-anchor="${anchor}">${words}</text>`;
  const box = (x: number, y: number, length: number, scene: number): string =>
    `<rect x="${x}" y="${y}" width="${length.toFixed(1)}" height="${bar - 2}" fill="${SCENE_COLOURS[scene]}"/>`;
  const parity = (left + scale).toFixed(1);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="720" height="${bottom + 16}" font-family="sans-serif" font-size="12">`,
    '<rect width="100%" height="100%" fill="#fff"/>',
    text(left, 20, 'Times as fast as Embree, on one thread'),
    ...scenes.map(
      (scene, i) => box(left + i * 95, 31, 12, i) + text(left + i * 95 + 17, 41, scene),
    ),
    ...CHARTED.map((name, i) => text(left - 8, top + i * band + (band - gap) / 2 + 3, name, 'end')),
    ...shown.map((row) => {
      const scene = scenes.indexOf(row.scene);
      const y = top + CHARTED.indexOf(row.workload) * band + scene * bar;
      const length = row.ratio * scale;
      return box(left, y, length, scene) + text(left + length + 4, y + 10, rounded(row.ratio));
    }),
    `<path d="M${parity} ${top - 4}V${bottom - 6}" stroke="#000" stroke-dasharray="3 3"/>`,
    text(left + scale, bottom + 8, 'Embree', 'middle'),
    '</svg>\n',
  ].join('\n');
}

function fillIn(page: string, name: string, contents: string): string {
  const slot = new RegExp(`(<!-- ${name} -->)[^]*(<!-- end of ${name} -->)`);
  if (!slot.test(page)) throw new Error(`${PAGE} has no place marked for the ${name}`);
  return page.replace(
    slot,
    (_, open: string, close: string) => `${open}\n\n${contents}\n\n${close}`,
  );
}

function readReport(file: string): Report {
  const report = JSON.parse(readFileSync(file, 'utf8')) as Report;
  if (report.extra.quick) throw new Error(`${file} is from a quick run; the page takes full ones`);
  return report;
}

/** The middle item for each name, or the lower of two. */
function medians<Item>(
  items: Item[],
  nameOf: (item: Item) => string,
  valueOf: (item: Item) => number,
): Item[] {
  return distinct(items.map(nameOf)).map((name) => {
    const same = items.filter((item) => nameOf(item) === name);
    return same.sort((a, b) => valueOf(a) - valueOf(b))[(same.length - 1) >> 1];
  });
}

const files = process.argv.slice(2);
const reports = (files.length > 0 ? files : ['build/bench.json']).map(readReport);
const rows = medians(
  reports.flatMap((report) => report.rows),
  (row) => `${row.workload} ${row.scene}`,
  (row) => row.ratio,
);
const figures = medians(
  reports.flatMap((report) => report.extra.figures),
  (figure) => `${figure.name} ${figure.scene}`,
  (figure) => figure.value,
);
const scenes = distinct(rows.map((row) => row.scene));
let page = readFileSync(PAGE, 'utf8');
page = fillIn(page, 'ratios', ratioTable(rows, scenes));
page = fillIn(page, 'extras', extraTables(figures, scenes));
writeFileSync(PAGE, await format(page, { ...(await resolveConfig(PAGE)), filepath: PAGE }));
writeFileSync(CHART, chart(rows, scenes));
