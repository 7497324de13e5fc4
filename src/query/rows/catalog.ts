// The columns that an expression over rows can name: the input's, those of lookup tables, and the elements of lists.
import { usageError } from '../../base/errors.js';
import { quoted } from '../../base/wording.js';
import { pathOf, type PathStep } from '../../columns/json/paths.js';
import { columnAt, columnKey, findName, type Column, type Schema } from '../../columns/schema.js';
import { essenceOf } from '../essence.js';
import type { DerivedExpr, Expr } from '../expr.js';

export interface NamedColumn {
  name: string;
  /** The schema that knows its kind and rules, and what that calls it. */
  schema: Schema;
  column: Column;
  /** What gives its cells, unless the input does. */
  leaf?: DerivedExpr;
}

/** A lookup table, with its key bound. */
export interface Table {
  /** Its file's name without folder and extensions. */
  stem: string;
  schema: Schema;
  on: Expr[];
  /** By `columnKey`. These repeat what the input has, so they are not among all columns. */
  keyColumns: string[];
}

/** A name that was taken for the column of a table, though a record past the head may yet have it. */
export interface LentName {
  name: string;
  stem: string;
}

/** Whether a column is in the input's own rows, and comes from no folder or lookup table. */
export function isInRows({ schema, column, leaf }: NamedColumn): boolean {
  return leaf?.op !== 'joined' && !schema.folderNames?.includes(column.name);
}

export class Catalog {
  private columns?: NamedColumn[];

  constructor(
    readonly schema: Schema,
    private readonly tables: readonly Table[] = [],
    readonly lent = new Map<string, LentName>(),
  ) {}

  /** The catalog once a table has been looked up. */
  joined(table: Table): Catalog {
    return new Catalog(this.schema, [...this.tables, table], this.lent);
  }

  /** A key that is worked out from several columns names none of them. */
  get tableKeys(): (string[] | undefined)[] {
    return this.tables.map(({ on, keyColumns }) => (keyColumns.length === on.length ? keyColumns : undefined));
  }

  /** The input's columns, and then each table's. */
  all(): NamedColumn[] {
    return (this.columns ??= [...columnsIn(this.schema).map((column) => this.inInput(column)), ...this.added()]);
  }

  /** Refuses tables whose columns could not be told apart in a whole row. */
  refuseNamesakes(): void {
    const names = this.added().map(({ name }) => name);
    const twin = this.tables.length > 1 ? names.find((name, index) => names.indexOf(name) < index) : undefined;
    if (twin !== undefined) this.findInTables(twin);
  }

  /** The columns that the tables add. */
  added(): NamedColumn[] {
    return this.tables.flatMap(({ schema, keyColumns }, table) =>
      columnsIn(schema)
        .filter((column) => !keyColumns.includes(columnKey(column)))
        .map((column) => this.inTable(table, column)),
    );
  }

  names(): string[] {
    return this.all().map(({ name }) => name);
  }

  /** The column that a name is known to mean. */
  find(name: string): NamedColumn | undefined {
    const own = findIn(this.schema, name);
    if (!own) return this.findInTables(name) ?? this.findInList(name);
    const exact = own.name === name ? [] : this.added().filter(({ column }) => column.name === name);
    return exact.length > 1 ? this.findInTables(name) : (exact.at(0) ?? this.inInput(own));
  }

  /** Records need not all have a member, so a name that is not known may still mean one. */
  assume(name: string): NamedColumn | undefined {
    const { isOpen } = this.schema;
    const known = !isOpen || this.tables.length > 0 || name.includes('[]') ? this.find(name) : undefined;
    return known ?? inList(name, (list) => this.assume(list)) ?? (isOpen ? this.inInput({ name }) : undefined);
  }

  /** Any member may be in a list, so a text that may be an expression or several names is not taken for one. */
  private findInList(name: string): NamedColumn | undefined {
    return /\[\].*[\s,()+*=]/s.test(name) ? undefined : inList(name, (list) => this.find(list));
  }

  private findInTables(name: string): NamedColumn | undefined {
    const found = this.tables.flatMap(({ stem, schema }, index) => {
      const column =
        (name.startsWith(`${stem}.`) && findIn(schema, name.slice(stem.length + 1))) || findIn(schema, name);
      const isBare = column?.name === name;
      if (!column || (isBare && this.repeatsEarlier(index, column))) return [];
      if (isBare && this.schema.isOpen) this.lent.set(name, { name, stem });
      return this.inTable(index, column);
    });
    if (found.length < 2) return found.at(0);
    const [first, second] = found.map((each) => each.name);
    if (first === second)
      throw usageError(
        `two lookup tables have ${quoted(name)}, and their files have one name`,
        'ln -s gives a file another name, by which its columns are then known',
      );
    throw usageError(`two lookup tables have ${quoted(name)}`, `write ${first} or ${second}`);
  }

  /** Whether a table is matched by this column on its namesake in the input or in an earlier table. */
  private repeatsEarlier(table: number, column: Column): boolean {
    const { on, keyColumns } = this.tables[table];
    const isNamesake = (key: Expr): boolean =>
      (key.op === 'joined' || key.op === 'column') && key.column.name === column.name;
    return keyColumns.includes(columnKey(column)) && on.some(isNamesake);
  }

  private inInput(column: Column): NamedColumn {
    return { name: column.name, schema: this.schema, column };
  }

  private inTable(table: number, column: Column): NamedColumn {
    const { stem, schema, on } = this.tables[table];
    const others = [this.schema, ...this.tables.flatMap((other, index) => (index === table ? [] : other.schema))];
    const name = others.some((other) => findIn(other, column.name)) ? `${stem}.${column.name}` : column.name;
    return { name, schema, column, leaf: { op: 'joined', type: 'text', table, on, column } };
  }
}

function columnsIn(schema: Schema): Column[] {
  return schema.names().map((_, index, names) => columnAt(names, index));
}

function findIn(schema: Schema, name: string): Column | undefined {
  if (schema.isOpen) return schema.has(name) ? { name } : undefined;
  const index = findName(schema.names(), name);
  return index === undefined ? undefined : columnAt(schema.names(), index);
}

/** For a name such as `items[].price`, given how to find `items`. */
function inList(name: string, find: (list: string) => NamedColumn | undefined): NamedColumn | undefined {
  const at = name.search(/\[\](?:[.[]|$)/);
  const list = at > 0 ? find(name.slice(0, at)) : undefined;
  return list && { ...pathOf(name.slice(at)).reduce(inside, list), name };
}

/** The values one step further inside a column. */
export function inside(outer: NamedColumn, step: PathStep): NamedColumn {
  const { column, leaf } = outer;
  const inner = { ...outer, column: { ...column, path: [...(column.path ?? []), step] } };
  if (typeof step !== 'object') {
    const element = leaf as Extract<DerivedExpr, { op: 'element' }>;
    return { ...inner, leaf: { ...element, path: [...element.path, step] } };
  }
  const cells: Expr = leaf ?? { op: 'column', type: 'text', column, markers: 'given' };
  return { ...inner, leaf: { op: 'element', type: 'text', list: { cells, ...step }, path: [] } };
}

/** The schema and the column whose text a leaf gives, if it gives one's. */
export function sourceOf(leaf: Expr, schema: Schema): Pick<NamedColumn, 'schema' | 'column'> | undefined {
  if (leaf.op === 'column') return leaf.type === 'text' ? { schema, column: leaf.column } : undefined;
  if (leaf.op === 'joined') return { schema: schema.tables![leaf.table], column: leaf.column };
  if (leaf.op !== 'element') return undefined;
  const { cells, ...each } = leaf.list;
  const outer = sourceOf(essenceOf(cells), schema);
  return outer && { ...outer, column: { ...outer.column, path: [...(outer.column.path ?? []), each, ...leaf.path] } };
}
