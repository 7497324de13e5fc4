// The keys: those of --key, and those of --unpivot and --pivot if they are none of them.
import { usageError } from '../../base/errors.js';
import { findName, unknownName } from '../../columns/schema.js';
import { signatureOf, type Expr } from '../expr.js';
import { bindFields, type Field } from './fields.js';
import type { Query, Shaping } from '../query.js';
import type { Grouped } from '../result/shaping-binder.js';
import type { RowBinder } from './row-binder.js';
import type { Term } from './term.js';

export function keyExpr(term: Term): Expr {
  return term.as(term.type === 'cell' ? 'text' : 'any');
}

export type Keys = { keys: Field[] } & Pick<Grouped, 'pivot'>;

export function bindKeys(query: Query & Shaping, binder: RowBinder, unpivoted?: Field): Keys {
  const { pivot, pivotKey = pivot } = query;
  const keys = bindFields(query.key ?? [], binder);
  const isPlaced = ({ name }: Field): boolean => !binder.isColumn(name) && keys.some((key) => key.name === name);
  if (unpivoted && !isPlaced(unpivoted)) keys.push(unpivoted);
  const givenCount = keys.length;
  const named = (name: string): number | undefined =>
    findName(
      keys.map((key) => key.name),
      name,
    );
  const own = pivotKey ? (named(pivotKey) ?? placeOf(bindFields([pivotKey], binder), keys)) : undefined;
  if (pivot === undefined) return { keys };

  const key = pivot === pivotKey ? own : named(pivot);
  if (key !== undefined) return { keys, pivot: { key, isAdded: key >= givenCount } };
  throw unknownName(
    'key',
    pivot,
    keys.map(({ name }) => name),
    'a state can be pivoted only on one of its keys',
  );
}

/** Where among the keys the one field is. It is added if it is not there. */
function placeOf(fields: Field[], keys: Field[]): number {
  if (fields.length !== 1) throw usageError('--pivot takes one key', "join several with concat(a, ' ', b)");
  const [field] = fields;
  const same = keys.findIndex(({ term }) => signatureOf(keyExpr(term)) === signatureOf(keyExpr(field.term)));
  return same >= 0 ? same : keys.push(field) - 1;
}
