import { columnKey, type Kind, type Schema } from '../../columns/schema.js';
import { rowExprsOf, type Plan } from '../../query/plan.js';
import { partsOfExpr } from '../../query/expr.js';
import { sourceOf } from '../../query/rows/catalog.js';
import type { ReadingRules } from '../../scalars/reading-rules.js';

/** All that binding a query asked of a schema, so that it can be bound again without the input. */
export interface SchemaRecord {
  isOpen: boolean;
  names: readonly string[];
  folderNames?: readonly string[];
  /** The members that an open schema was found to have. */
  members: string[];
  /** By `columnKey`. */
  kinds: [string, Kind][];
  /** What its own inputs showed, where they were read by the kinds of a running state. */
  ownKinds?: [string, Kind][];
  /** The columns that hold truth values. */
  truths?: string[];
  /** The columns that hold booleans, arrays or objects. */
  json?: string[];
  /** By the type read and `columnKey`. A version 1 state has none. */
  rules?: [string, ReadingRules][];
  /** Those of the lookup tables, each with a digest of the cells that were read from it. */
  tables?: (SchemaRecord & { digest?: string })[];
}

export function recording(schema: Schema): { schema: Schema; record: SchemaRecord } {
  const tables = (schema.tables ?? []).map(recording);
  const record: Required<Omit<SchemaRecord, 'ownKinds'>> = {
    isOpen: schema.isOpen,
    folderNames: schema.folderNames ?? [],
    names: [],
    members: [],
    kinds: [],
    truths: [],
    json: [],
    rules: [],
    tables: tables.map((table) => table.record),
  };
  const asked = new Set<string>();
  function noting<T>(question: string, answer: T, note: (answer: T) => unknown): T {
    if (!asked.has(question)) note(answer);
    asked.add(question);
    return answer;
  }
  const recorded: Schema = {
    isOpen: schema.isOpen,
    folderNames: schema.folderNames,
    tables: tables.map((table) => table.schema),
    names: () => (record.names = schema.names()),
    has: (name) => noting(`has ${name}`, schema.has(name), (has) => has && record.members.push(name)),
    kind(column) {
      const key = columnKey(column);
      return noting(`kind ${key}`, schema.kind(column), (kind) => record.kinds.push([key, kind]));
    },
    isTruth(column) {
      const key = columnKey(column);
      // Its kind says whether there were any values to judge by.
      recorded.kind(column);
      return noting(`truth ${key}`, schema.isTruth(column), (isTruth) => isTruth && record.truths.push(key));
    },
    holdsJson(column) {
      const key = columnKey(column);
      return noting(`json ${key}`, schema.holdsJson(column), (holds) => holds && record.json.push(key));
    },
    rules(column, type) {
      const key = `${type} ${columnKey(column)}`;
      return noting(key, schema.rules(column, type), (rules) => record.rules.push([key, rules]));
    },
  };
  return { record, schema: recorded };
}

/** Adds all that can be asked about the columns that a plan reads, since a later `--sort` or a later binder may ask. */
export function recordColumns(plan: Plan, schema: Schema): void {
  for (const part of rowExprsOf(plan).flatMap(partsOfExpr)) {
    if (part.op === 'column' && part.type === 'date') schema.rules(part.column, 'date');
    const source = sourceOf(part, schema);
    source?.schema.isTruth(source.column);
    source?.schema.holdsJson(source.column);
    for (const type of ['number', 'date', 'text'] as const) source?.schema.rules(source.column, type);
  }
}

export function replaying(record: SchemaRecord): Schema {
  const { isOpen, names, members, truths = [], json = [] } = record;
  const kinds = new Map(record.kinds);
  const rules = new Map(record.rules);
  return {
    isOpen,
    folderNames: record.folderNames,
    tables: record.tables?.map(replaying),
    names: () => names,
    has: (name) => members.includes(name),
    kind: (column) => kinds.get(columnKey(column)) ?? 'empty',
    isTruth: (column) => truths.includes(columnKey(column)),
    holdsJson: (column) => json.includes(columnKey(column)),
    rules: (column, type) => rules.get(`${type} ${columnKey(column)}`) ?? {},
  };
}
