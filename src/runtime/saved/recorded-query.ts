import type { Registry } from '../../aggregates/registry.js';
import { shellWord } from '../../base/wording.js';
import { bindQuery } from '../../query/binding/bind.js';
import type { Plan } from '../../query/plan.js';
import type { Query, Shaping } from '../../query/query.js';
import { replaying, type SchemaRecord } from './recorded-schema.js';

/** A query as it was written, with all that is needed to bind it again. */
export interface RecordedQuery {
  query: Query & Shaping;
  schema: SchemaRecord;
}

export function planOf({ query, schema }: RecordedQuery, registry: Registry): Plan {
  return bindQuery(query, replaying(schema), registry, () => undefined);
}

export function queryOf(query: Query): Query {
  const { aggregates, top, key, pivotKey, value, where, keepEmpty, dropEmpty, ignoreCase, tz, isVersion1 } = query;
  const rows = { lookup: query.lookup, on: query.on, unpivot: query.unpivot };
  return { aggregates, top, key, pivotKey, value, where, keepEmpty, dropEmpty, ignoreCase, tz, ...rows, isVersion1 };
}

export function shapingOf({ having, sort, limit, fill, pivot, totals, decimals }: Shaping): Shaping {
  const given = Object.entries({ having, sort, limit, fill, pivot, totals, decimals });
  return Object.fromEntries(given.filter(([, value]) => value !== undefined));
}

export function tableDigests({ schema }: RecordedQuery): string {
  return (schema.tables ?? []).map(({ digest }) => digest).join();
}

/** Tells a state's query, for whoever has forgotten it. */
export function queryHint({ query }: RecordedQuery): string {
  const { aggregates, top, pivotKey, ...options } = queryOf({ ...query, isVersion1: undefined });
  const flags = Object.entries({ ...options, pivot: pivotKey || undefined }).flatMap(([name, given]) => {
    const flag = `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
    return [given ?? []].flat().map((each) => (each === true ? flag : `${flag} ${shellWord(String(each))}`));
  });
  const opening = top ? `${top.direction > 0 ? 'top' : 'bottom'} -n ${top.size}` : shellWord(aggregates);
  return `it holds ${[opening, ...flags].join(' ')}`;
}
