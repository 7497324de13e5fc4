// A column with no values yet has no kind: it takes that of the first state, or later input, in which it has values.
import { columnKey, type Kind, type Schema } from '../../columns/schema.js';
import { besideOthers, isShown } from '../../scalars/reading-rules.js';
import type { SchemaRecord } from './recorded-schema.js';

function kindsIn({ kinds }: SchemaRecord): Map<string, Kind> {
  return new Map(kinds.filter(([, kind]) => kind !== 'empty'));
}

/** A record, with what another knows of the columns that it does not. */
export function filledFrom(own: SchemaRecord, other: SchemaRecord): SchemaRecord {
  const known = kindsIn(own);
  const lent = new Map([...kindsIn(other)].filter(([column]) => !known.has(column)));
  const [ownRules, otherRules] = [own.rules ?? [], other.rules ?? []];
  const both = [...otherRules, ...ownRules];
  const rules = new Map([...both, ...both.filter(([, each]) => isShown(each))]);
  const others = new Map(otherRules);
  // Texts that were not taken for arrays have been counted as texts.
  const json = (other.json ?? []).filter((column) => !known.has(column) || other.truths?.includes(column));
  return {
    ...own,
    kinds: [...new Map([...own.kinds, ...lent])],
    truths: [...(own.truths ?? []), ...(other.truths ?? []).filter((column) => lent.has(column))],
    json: [...new Set([...(own.json ?? []), ...json])],
    rules: [...rules].map(([key, first]) => [key, besideOthers(first, [others.get(key) ?? {}])]),
  };
}

/** The first column that has values in both records, and is of another kind in each. */
export function unlikeColumn(own: SchemaRecord, other: SchemaRecord): [string, Kind, Kind] | undefined {
  const others = kindsIn(other);
  const [column, kind] = [...kindsIn(own)].find(([name, its]) => (others.get(name) ?? its) !== its) ?? [];
  return column === undefined ? undefined : [column, kind!, others.get(column)!];
}

/** The first column that has arrays in only one of two records. */
export function unlikeArrays(own: SchemaRecord, other: SchemaRecord): string | undefined {
  const hasArrays = ({ json, truths }: SchemaRecord, column: string): boolean =>
    Boolean(json?.includes(column) && !truths?.includes(column));
  return [...kindsIn(own).keys()].find((column) => hasArrays(own, column) !== hasArrays(other, column));
}

/** The first column that only one of two records has. Of JSON, only the members that were asked for may be known. */
export function unsharedColumn(own: SchemaRecord, other: SchemaRecord): string | undefined {
  const [ours, theirs] = [own, other].map(({ names, members }) => new Set([...names, ...members]));
  return [...ours, ...theirs].find((name) => ours.has(name) !== theirs.has(name));
}

/** The schema of inputs that follow those of a record, whose kinds hold for them too. Their own go in `ownKinds`. */
export function schemaAfter(earlier: SchemaRecord, schema: Schema, ownKinds: [string, Kind][]): Schema {
  const kinds = kindsIn(earlier);
  return {
    isOpen: schema.isOpen,
    folderNames: schema.folderNames,
    tables: schema.tables,
    names: () => schema.names(),
    has: (name) => (schema.isOpen && earlier.members.includes(name)) || schema.has(name),
    kind(column) {
      const [key, own] = [columnKey(column), schema.kind(column)];
      ownKinds.push([key, own]);
      return kinds.get(key) ?? own;
    },
    isTruth: (column) =>
      kinds.has(columnKey(column)) ? (earlier.truths?.includes(columnKey(column)) ?? false) : schema.isTruth(column),
    holdsJson: (column) => earlier.json?.includes(columnKey(column)) || schema.holdsJson(column),
    rules: (column, type) => schema.rules(column, type),
  };
}
