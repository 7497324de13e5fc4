// Turns the values of one key into columns, in order of appearance.
import { dataError } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import { canonical } from '../../base/text.js';
import { grouped, quoted } from '../../base/wording.js';
import { Buckets } from '../../columns/rows/buckets.js';
import { TOTAL_NAME, type Heading } from '../../columns/grid.js';
import { takeRows, withMissingRow } from '../../columns/rows/stacking.js';
import { Texts } from '../../columns/texts/texts.js';
import { range } from '../../kernel/ranges.js';
import { withScratch } from '../../kernel/scratch.js';
import type { Emit, Need, Operator, Survey } from './contract.js';
import { Grouping } from './grouping.js';
import { batchLength, keep, splitTotals, TOTAL_POSITION, type Rows } from './rows.js';
import { labelRows } from './totals.js';

export interface PivotShape {
  keyCount: number;
  key: number;
  outputCount: number;
}

export interface Pivoting extends PivotShape {
  values: string[];
  /** Whether totals make one more column for each output. */
  hasTotals: boolean;
}

/** Each value's first spelling and position, by its canonical form. */
type FirstSeen = Map<string, { text: string; position: number }>;

export const pivotValues: Survey<PivotShape, FirstSeen> = {
  of(rows, shape, { ignoresCase }) {
    const grouping = new Grouping([shape.key], ignoresCase);
    try {
      grouping.idsOf(splitTotals(rows).details);
      const { keys } = grouping;
      refuseWidth(keys.size, shape);
      const texts = keys.fields(range(0, keys.size))[0].strings();
      return new Map(texts.map((text, id) => [canonical(text, ignoresCase), { text, position: keys.positions[id] }]));
    } finally {
      grouping.free();
    }
  },
  merge(all, others, shape) {
    for (const [form, seen] of others) if (seen.position < (all.get(form)?.position ?? Infinity)) all.set(form, seen);
    refuseWidth(all.size, shape);
    return all;
  },
};

function refuseWidth(valueCount: number, { outputCount }: PivotShape): void {
  if (valueCount * outputCount <= LIMITS.pivotColumns) return;
  throw dataError({ reason: `the pivot would have more than the limit of ${grouped(LIMITS.pivotColumns)} columns` });
}

export function inAppearanceOrder(seen: FirstSeen = new Map()): string[] {
  return [...seen.values()].sort((a, b) => a.position - b.position).map(({ text }) => text);
}

export function pivotHeadings(source: readonly Heading[], pivoting: Pivoting): Heading[] {
  const outputs = source.slice(pivoting.keyCount);
  const names = [...pivoting.values.map((value) => value || '(empty)'), ...(pivoting.hasTotals ? [TOTAL_NAME] : [])];
  const made = names.flatMap((value) =>
    outputs.map(({ name, role }) => ({ name: outputs.length > 1 ? `${value}_${name}` : value, role })),
  );
  const headings = [...rowKeysOf(pivoting).map((key) => source[key]), ...made];
  const seen = new Set<string>();
  const twin = headings.find(({ name }) => seen.size === seen.add(name).size);
  if (!twin) return headings;
  const reason = `the pivot would have two columns named ${quoted(twin.name)}`;
  throw dataError({ reason, hint: 'rename the key with as NAME' });
}

export function rowKeysOf({ keyCount, key }: PivotShape): number[] {
  return [...range(0, keyCount)].filter((other) => other !== key);
}

export function pivotNeed(shape: PivotShape): Need {
  return { partitionBy: rowKeysOf(shape), isWhole: true };
}

export const pivot: Operator<Pivoting> = {
  need: pivotNeed,
  start(pivoting, { ignoresCase }) {
    const rowKeys = rowKeysOf(pivoting);
    const values = new Grouping([pivoting.key], ignoresCase);
    // A label is as empty as a key may be, so rows also go by how many labels they have, which is put first.
    const lines = new Grouping([0, ...rowKeys.map((key) => key + 1)], ignoresCase);
    return {
      apply(rows, emit) {
        const labelCounts = new Int32Array(rows.positions.length);
        for (const key of rowKeys) for (const row of labelRows(rows.columns[key])) labelCounts[row]++;
        const counts = Texts.ofCodes(labelCounts, Array.from(range(0, pivoting.keyCount), String));
        const lineIds = lines.idsOf({ ...rows, columns: [counts, ...rows.columns] });
        spread(rows, { lines, lineIds, places: placesOf(rows, values, pivoting) }, pivoting, emit);
      },
      free() {
        values.free();
        lines.free();
      },
    };
  },
};

/** Which of the new columns each row goes to. A total of a value that `--having` has dropped goes to none: -1. */
function placesOf(rows: Rows, known: Grouping, { values, key }: Pivoting): Int32Array {
  known.keys.merge([Texts.of(values)], new Float64Array(values.length), 0);
  const places = known.idsOf(rows);
  for (let row = 0; row < places.length; row++) if (places[row] >= values.length) places[row] = -1;
  for (const row of labelRows(rows.columns[key])) places[row] = values.length;
  return places;
}

interface Placement {
  lines: Grouping;
  lineIds: Int32Array;
  places: Int32Array;
}

/** The result may be far larger than the rows that fill it, so it is made a batch of lines at a time. */
function spread(rows: Rows, placement: Placement, pivoting: Pivoting, emit: Emit): void {
  const { lines, lineIds } = placement;
  const outputs = rows.columns.slice(pivoting.keyCount).map(withMissingRow);
  const width = pivoting.values.length + Number(pivoting.hasTotals);
  const step = batchLength(width * outputs.length);
  const batches = Buckets.ofIndexes(
    lineIds.map((id) => id / step),
    Math.ceil(lines.keys.size / step),
  );

  function spreadBatch(batch: number): void {
    const first = batch * step;
    const ids = range(first, Math.min(first + step, lines.keys.size));
    const sources = new Int32Array(ids.length * width).fill(lineIds.length);
    placeRows(sources, batches.of(batch), placement, first, ids.length);

    const cells = Array.from(range(0, width), (place) =>
      sources.subarray(place * ids.length, (place + 1) * ids.length),
    );
    const [labelCounts, ...keys] = lines.keys.fields(ids);
    const columns = [...keys, ...cells.flatMap((own) => outputs.map((output) => takeRows(output, own)))];
    const positions = lines.firstPositions(ids);
    // A line of details that has only its total left is not shown.
    const isShown = (row: number): boolean => positions[row] < TOTAL_POSITION || labelCounts.at(row) !== '0';
    const all = range(0, ids.length);
    emit(keep({ columns, positions }, positions.includes(TOTAL_POSITION) ? all.filter(isShown) : all));
  }
  for (let batch = 0; batch < batches.count; batch++) withScratch(() => spreadBatch(batch));
}

/** `sources` has a run of `length` for each new column, for the lines from `first` on. */
function placeRows(
  sources: Int32Array,
  rows: Int32Array,
  { lineIds, places }: Placement,
  first: number,
  length: number,
): void {
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    if (places[row] >= 0) sources[places[row] * length + lineIds[row] - first] = row;
  }
}
