// How a row becomes a key and a value tuple.
import { usageError } from '../../base/errors.js';
import { bindFields, type Field } from '../binding/fields.js';
import { bindKeys, type Keys } from '../binding/keys.js';
import type { Query, Shaping } from '../query.js';
import { RowBinder, type RowScope } from '../binding/row-binder.js';
import type { Term } from '../binding/term.js';
import { Tuple } from '../binding/tuple.js';
import { isInRows } from './catalog.js';
import { namesField, refuseRepeats, valuesField } from './unpivot.js';

export interface RowShape extends Keys {
  tuple: Tuple;
  /** The columns that `--unpivot` turns into rows. */
  unpivoted: Field[];
  /** Binds what may use `value`, and the names given by `as`. */
  rows: RowBinder;
}

export function bindShape(query: Query & Shaping, scope: RowScope, notify: (notice: string) => void): RowShape {
  const { unpivot } = query;
  if (query.top && unpivot !== undefined) throw usageError('top and bottom print whole rows, and have no --unpivot');
  const plain = new RowBinder(scope);
  let columns = bindFields(query.value ?? [], plain);
  const names = unpivot === undefined ? undefined : namesField(unpivot, () => columns);
  const values = (): Field[] => (names && columns.length > 0 ? [valuesField(columns)] : columns);

  const value: RowScope['value'] = () =>
    values().length === 1 && !plain.isColumn('value') ? values()[0].term : undefined;
  const keyBinder = new RowBinder({
    ...scope,
    unpivot,
    isForKeys: true,
    value,
    aliases: aliasesIn(names ? [names] : []),
  });
  // The columns are those that are no keys, and a key may be made from their names, so then the keys are bound twice.
  if (names && columns.length === 0)
    columns = numberColumns(new Tuple([], bindKeys(query, keyBinder, names).keys, plain), notify);
  const { keys, pivot } = bindKeys(query, keyBinder, names);
  if (names) refuseRepeats(columns);

  const tuple = new Tuple(values(), keys, plain);
  const aliases = aliasesIn([...keys, ...tuple.given]);
  let mayShadow = !names;
  const valueInRows: RowScope['value'] = (ast) => {
    if (mayShadow) noteShadowedValue(columns, plain, notify);
    mayShadow = false;
    return tuple.value(ast).term;
  };
  return {
    keys,
    pivot,
    tuple,
    unpivoted: names ? columns : [],
    rows: new RowBinder({ ...scope, unpivot, aliases, value: valueInRows }),
  };
}

function noteShadowedValue(given: Field[], plain: RowBinder, notify: (notice: string) => void): void {
  if (given.length === 1 && given[0].name !== 'value' && plain.isColumn('value'))
    notify(`value means ${given[0].name}, from --value; the column of that name is written \`value\`, in backticks`);
}

/** What `--unpivot` takes when there is no `--value`. */
function numberColumns(others: Tuple, notify: (notice: string) => void): Field[] {
  const columns = others.suitable('--unpivot', 'number');
  const leftOut = others.notice();
  if (leftOut) notify(leftOut);
  // A lookup table's rate, or a folder's year, is of another sort than the input's numbers.
  const own = columns.filter(({ term }) => isInRows(term.source!));
  return own.length > 0 ? own : columns;
}

function aliasesIn(fields: Field[]): Map<string, Term> {
  return new Map(fields.filter((field) => field.isAliased).map(({ name, term }) => [name, term]));
}
