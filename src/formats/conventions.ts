// How several inputs agree on the way that a column's numbers and dates are written. An input with evidence of its
// own keeps it; one with none reads as the others show; and one that had to guess is refused if another shows otherwise.
import { dataError } from '../base/errors.js';
import { quoted } from '../base/wording.js';
import type { ColumnExpr } from '../columns/input-expr.js';
import { parseDates } from '../columns/reading/parse.js';
import { columnKey, type Column } from '../columns/schema.js';
import { ByteSet } from '../columns/texts/spans.js';
import { CellType, type Texts } from '../columns/texts/texts.js';
import { withScratch } from '../kernel/scratch.js';
import type { DateOrder } from '../scalars/date-text.js';
import type { DecimalMark } from '../scalars/number-parts.js';
import type { ColumnBinding, Head, Input } from './contract.js';
import { hasDottedDates } from './date-order.js';

/** How one input's column was read. It is plain data, and saved with a state. */
export interface Convention {
  column: Column;
  type: 'number' | 'date';
  way: DecimalMark | DateOrder;
  /** Whether the input or a flag showed it. If not, the input has cells that could be read another way. */
  isShown: boolean;
  isAmongCommas?: boolean;
  input: string;
}

const WAYS = {
  point: 'a decimal point',
  comma: 'a decimal comma',
  dmy: 'the day first',
  mdy: 'the month first',
  ymd: 'the year first',
};
const FLAGS = { number: '--decimal', date: '--dates' };
const MARKS = new ByteSet(/[.,]/);
/** Under one mark these are thousands, and under the other a fraction. */
const THREE_DIGITS = /\d[.,]\d{3}(?!\d)/;

/** Binds a head, and settles by `common` what the head itself does not show. */
export function bindAlike(
  head: Head,
  readings: readonly ColumnExpr[],
  common: readonly Convention[],
): { input: Input; conventions: Convention[] } {
  const input = head.bind(readings);
  const bindings = new Map(input.columns.map((binding) => [binding.key, binding]));
  const typed = new Map(readings.map((reading) => [`${reading.type} ${columnKey(reading.column)}`, reading]));
  const conventions: Convention[] = [];
  for (const { column, type } of typed.values()) {
    const binding = bindings.get(columnKey(column));
    if (!binding || binding.isBinary || type === 'text') continue;
    const own = wayOf(binding, type);
    const lent = own ? [] : waysShown(type === 'number' ? lendersOfMark(binding, common) : common, column, type);
    const isUnsuited = lent.includes('mdy') && withScratch(() => head.sample(column, hasDottedDates));
    const ways = own ? [own] : isUnsuited ? [] : lent;
    if (!own) lend(binding, type, ways);
    const way = ways.length === 1 ? ways[0] : binding.mark === 'unsettled' && type === 'number' ? 'point' : undefined;
    if (way && (own || withScratch(() => head.sample(column, type === 'number' ? needsMark : needsOrder))))
      conventions.push({
        column,
        type,
        way,
        isShown: own !== undefined,
        isAmongCommas: binding.isAmongCommas,
        input: input.name,
      });
  }
  return { input, conventions };
}

/** The conventions of inputs or saved states together. It refuses a guess in one that another shows to be unsafe. */
export function joinConventions(earlier: readonly Convention[], later: readonly Convention[]): Convention[] {
  const firsts = new Map<string, Convention>();
  for (const convention of [...earlier, ...later]) {
    const { column, way, isShown } = convention;
    const identity = `${way} ${isShown} ${columnKey(column)}`;
    if (!firsts.has(identity)) firsts.set(identity, convention);
  }
  const joined = [...firsts.values()];
  for (const { column, type, way, input } of joined.filter(({ isShown }) => !isShown)) {
    const other = shownFor(joined, column, type).find((shown) => shown.way !== way);
    if (!other) continue;
    const reason = `column ${quoted(column.name)} of ${input} reads two ways, and was read with ${WAYS[way]}`;
    const apart = `save a state of it with ${FLAGS[type]} ${way}, and merge that with one of the others`;
    const hint = `if it has ${WAYS[other.way]} too, ${FLAGS[type]} ${other.way} says so; if not, ${apart}`;
    throw dataError({ reason: `${reason}; ${other.input} has ${WAYS[other.way]}`, hint });
  }
  return joined;
}

function lendersOfMark({ keepsPoint, isAmongCommas }: ColumnBinding, common: readonly Convention[]): Convention[] {
  const mayLend = (other: Convention): boolean => !isAmongCommas || other.way === 'point' || !!other.isAmongCommas;
  return keepsPoint ? [] : common.filter(mayLend);
}

function wayOf({ mark, order }: ColumnBinding, type: Convention['type']): Convention['way'] | undefined {
  return type === 'date' ? order : mark === 'point' || mark === 'comma' ? mark : undefined;
}

function shownFor(conventions: readonly Convention[], column: Column, type: Convention['type']): Convention[] {
  const key = columnKey(column);
  return conventions.filter((each) => each.isShown && each.type === type && columnKey(each.column) === key);
}

function waysShown(common: readonly Convention[], column: Column, type: Convention['type']): Convention['way'][] {
  return [...new Set(shownFor(common, column, type).map(({ way }) => way))];
}

/** Where the others differ, a cell that reads two ways is refused. */
function lend(binding: ColumnBinding, type: Convention['type'], ways: Convention['way'][]): void {
  if (ways.length === 0) return;
  if (type === 'number') {
    binding.mark = ways.length === 1 ? (ways[0] as DecimalMark) : 'doubtful';
    binding.markReason = ways.length === 1 ? 'other inputs show it' : 'other inputs differ';
  } else if (ways.length === 1) binding.order = ways[0] as DateOrder;
}

function needsMark(cells: Texts): boolean {
  if (cells.types && !cells.types.includes(CellType.Text)) return false;
  return MARKS.find(cells).some((row) => cells.typeAt(row) === CellType.Text && THREE_DIGITS.test(cells.at(row)));
}

function needsOrder(cells: Texts): boolean {
  return parseDates(cells).unparsed.some((row) => /^\s*\d\d?[-/.]\d/.test(cells.at(row)));
}
