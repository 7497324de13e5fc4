// The lines of --explain.
import type { Input } from '../formats/contract.js';
import { formatOf } from '../formats/registry.js';
import { withScratch } from '../kernel/scratch.js';
import { asTexts, type Vector } from '../columns/vector.js';
import { exprText } from '../query/expr-text.js';
import type { ColumnExpr } from '../columns/input-expr.js';
import { columnKey } from '../columns/schema.js';
import { counted, listed, shortened } from '../base/wording.js';
import type { GroupTable } from './tables/group-table.js';
import type { Slot, StateLayout } from './tables/state-layout.js';

const SHOWN_KEYS = 3;
const MARKS = {
  point: 'decimal point',
  comma: 'decimal comma',
  unsettled: 'decimal point',
  doubtful: 'decimal mark in doubt',
};
const ORDERS = { dmy: 'day first', mdy: 'month first', ymd: 'year first' };

/** How an input is read, on one line. */
export function inputLine(
  { name, layout, columns }: Input,
  readings: readonly ColumnExpr[],
  compression?: string,
): string {
  const facts = compression === undefined ? [] : [compression];
  facts.push(...formatOf(layout).describe(layout));
  const numbers = new Set(readings.filter(({ type }) => type === 'number').map(({ column }) => columnKey(column)));
  const marks = columns
    .filter(({ key }) => numbers.has(key))
    .map((column) => ({ ...column, rule: MARKS[column.mark] + (column.markReason ? ` (${column.markReason})` : '') }));
  const orders = columns.flatMap((column) => (column.order ? { ...column, rule: ORDERS[column.order] } : []));
  facts.push(...ruleFacts(marks), ...ruleFacts(orders));
  return `${name}: ${facts.join('; ')}`;
}

/** Columns are named only where they differ. */
function ruleFacts(columns: { name: string; rule: string }[]): string[] {
  const rules = [...new Set(columns.map(({ rule }) => rule))];
  const namesOf = (rule: string): string[] => columns.filter((column) => column.rule === rule).map(({ name }) => name);
  return rules.length === 1 ? rules : rules.map((rule) => `${rule} in ${listed(namesOf(rule), 4)}`);
}

export function shapeLines({ plan, slots }: StateLayout): string[] {
  const values = new Set(slots.flatMap(({ args, present }) => [...args, ...present].map(exprText)));
  const tests = [plan.where, plan.condition].filter((test) => test !== undefined).map(exprText);
  const where = tests.length > 0 ? ` where ${tests.join(' and ')}` : '';
  return [
    `shape: row → (key: (${plan.keys.map(exprText).join(', ')}), value tuple: (${listed([...values])}))${where}`,
    `combiner: ${listed([...new Set(slots.map(slotText))])}`,
  ];
}

export function partitionLines(index: number, label: string, rows: number, table: GroupTable): string[] {
  const counts = `${counted(rows, 'row')}, ${counted(table.size, 'key')}`;
  return [`partition ${index + 1}: ${label}, ${counts}`, ...combinerLines(table)];
}

/** The first few keys' combiners. */
export function combinerLines(table: GroupTable): string[] {
  const lines = Array.from({ length: Math.min(table.size, SHOWN_KEYS) }, (_, id) =>
    withScratch(() => {
      const key = table.keys.fields(Int32Array.of(id)).map((field) => shortened(field.at(0), 40));
      const states = table.layout.slots.map(
        (slot, index) => `${slotText(slot)} = ${shortened(stateText(table, index, id), 40)}`,
      );
      return `  (${key.join(', ')}) → ${[...new Set(states)].slice(0, 8).join(', ')}`;
    }),
  );
  return table.size > SHOWN_KEYS ? [...lines, `  and ${counted(table.size - SHOWN_KEYS, 'more key')}`] : lines;
}

function stateText(table: GroupTable, slot: number, id: number): string {
  const state = table.states[slot];
  if (state.show) return state.show(id);
  const reading = state.read(Int32Array.of(id)) as Vector | { counts: ArrayLike<number> };
  return 'counts' in reading ? counted(reading.counts[0], 'value') : asTexts(reading).at(0) || 'none';
}

function slotText({ need, args, present, where }: Slot): string {
  const inside = [
    listed(
      (args.length > 0 ? args : present).map((arg) => exprText(arg)),
      3,
    ),
    where && `where ${exprText(where)}`,
  ];
  return `${need.family.replace('custom ', '')}(${inside.filter(Boolean).join(' ')})`;
}
