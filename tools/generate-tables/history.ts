// One list that holds a series of tables. Most blocks last for many versions and keep their order,
// so each is stored once, with the first and last table that have it.

export interface Entry {
  record: string;
  firstTable: number;
  lastTable: number;
}

/** The members of a longest rising subsequence. */
function longestRise(numbers: number[]): Set<number> {
  const ends: number[] = []; // the least last number of a rise of each length
  const previous = new Map<number, number | undefined>();
  for (const number of numbers) {
    let length = ends.length;
    while (length > 0 && (ends[length - 1] ?? 0) > number) length--;
    previous.set(number, ends[length - 1]);
    ends[length] = number;
  }
  const rise = new Set<number>();
  for (let number = ends.at(-1); number !== undefined; number = previous.get(number))
    rise.add(number);
  return rise;
}

export class History {
  entries: Entry[] = [];
  private tableCount = 0;

  /** Adds a table of distinct records and returns its number. */
  add(records: string[]): number {
    const table = this.tableCount++;
    const places = new Map<string, number>();
    this.entries.forEach(({ record, lastTable }, place) => {
      if (lastTable === table - 1) places.set(record, place);
    });
    const kept = longestRise(records.flatMap((record) => places.get(record) ?? []));

    const merged: Entry[] = [];
    let copied = 0;
    for (const record of records) {
      const place = places.get(record) ?? -1;
      const entry = this.entries[place];
      if (entry && kept.has(place)) {
        entry.lastTable = table;
        merged.push(...this.entries.slice(copied, place + 1));
        copied = place + 1;
      } else {
        merged.push({ record, firstTable: table, lastTable: table });
      }
    }
    this.entries = [...merged, ...this.entries.slice(copied)];
    return table;
  }
}
