// A name that the first records lack may be taken for a lookup table's column. No input may then turn out to have it.
import { usageError } from '../../base/errors.js';
import { quoted } from '../../base/wording.js';
import type { ColumnExpr } from '../../columns/input-expr.js';
import { findName } from '../../columns/schema.js';
import type { Head, Input } from '../../formats/contract.js';
import { call, constant, type Expr } from '../../query/expr.js';
import type { LentName } from '../../query/rows/catalog.js';

/** What to read of an input so as to watch for these names. A table shows at once whether it has one. */
export function readingsToWatch(head: Head, lent: readonly LentName[]): ColumnExpr[] {
  if (head.isOpen) return lent.map(readingOf);
  const found = lent.find(({ name }) => findName(head.names(), name) !== undefined);
  if (found) throw usageError(reasonOf(`${head.input.name} has a column`, found), hintOf(found));
  return [];
}

/** Expressions that refuse each record that has one of these names. */
export function guardsOfLent({ columns }: Input, lent: readonly LentName[] = []): Expr[] {
  return lent
    .filter(({ name }) => columns.some((column) => column.name === name))
    .map((each) => {
      const words = [reasonOf('this record has', each), hintOf(each)].map((text) => constant('text', text));
      return call('to nothing', 'text', readingOf(each), ...words);
    });
}

function readingOf({ name }: LentName): ColumnExpr {
  return { op: 'column', type: 'text', column: { name }, markers: 'none' };
}

function reasonOf(subject: string, { name }: LentName): string {
  return `${subject} ${quoted(name)}, which the first records lack, so the name was taken for a lookup table's column`;
}

function hintOf({ name, stem }: LentName): string {
  return `${stem}.${name} is the table's; for the input's own, give the table's column another name`;
}
