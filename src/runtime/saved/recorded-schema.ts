import { columnKey, type Column, type Kind, type Schema } from '../../columns/schema.js';

/** All that binding a query asked of a schema, so that it can be bound again without the input. */
export interface SchemaRecord {
  isOpen: boolean;
  names: readonly string[];
  /** The members that an open schema was found to have. */
  members: string[];
  /** By `columnKey`. */
  kinds: [string, Kind][];
}

export function recording(schema: Schema): { schema: Schema; record: SchemaRecord } {
  const record: SchemaRecord = { isOpen: schema.isOpen, names: [], members: [], kinds: [] };
  const asked = new Set<string>();
  function has(name: string): boolean {
    if (schema.has(name) && !record.members.includes(name)) record.members.push(name);
    return schema.has(name);
  }
  function kind(column: Column): Kind {
    const key = columnKey(column);
    if (!asked.has(key)) record.kinds.push([key, schema.kind(column)]);
    asked.add(key);
    return schema.kind(column);
  }
  return { record, schema: { isOpen: schema.isOpen, names: () => (record.names = schema.names()), has, kind } };
}

export function replaying({ isOpen, names, members, kinds }: SchemaRecord): Schema {
  const kindOf = new Map(kinds);
  return {
    isOpen,
    names: () => names,
    has: (name) => members.includes(name),
    kind: (column) => kindOf.get(columnKey(column)) ?? 'empty',
  };
}
