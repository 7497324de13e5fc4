import type { Role } from '../../columns/grid.js';
import { printable } from './aggregate-arguments.js';
import { call, constant, intern, type Expr } from '../expr.js';
import { settled } from './origin.js';
import { OutputBinder } from './output-binder.js';
import type { Output } from '../plan.js';
import type { Sortable } from '../result/sortable.js';
import { nameAst, type RowBinder } from './row-binder.js';
import type { NamedColumn } from '../rows/catalog.js';
import type { AstOf } from '../syntax.js';
import { cast, naturalType, type Term } from './term.js';

/** Binds the result of `top`, whose columns are the input's. Each reading of a column is one more cell to keep. */
export class TopBinder extends OutputBinder {
  readonly cells: Expr[] = [];

  constructor(private readonly rows: RowBinder) {
    super(rows.zone, rows.isVersion1);
  }

  /**
   * A table's columns as written, or a JSON record whole, with the columns of folders and lookup tables as its last
   * members.
   */
  outputs(keys: NamedColumn[]): Output[] {
    const { catalog } = this.rows.scope;
    catalog.refuseNamesakes();
    const isKey = ({ name }: NamedColumn): boolean => keys.some((key) => key.name === name);
    if (!catalog.schema.isOpen) return catalog.all().map((source) => this.output(source, isKey(source)));
    const record = this.cell({ op: 'record', type: 'text' });
    const ofFolders = catalog.schema.folderNames?.flatMap((name) => catalog.find(name) ?? []) ?? [];
    const added = [...ofFolders, ...catalog.added()].flatMap((source) => {
      const { name, expr, role } = this.output(source);
      return [constant('text', name), role === 'loose' ? call('unmarked', 'text', expr) : expr];
    });
    return [
      { name: '', expr: added.length > 0 ? call('with members', 'text', record, ...added) : record, role: 'record' },
    ];
  }

  override find(name: string): Term | undefined {
    const isMember = this.rows.scope.catalog.schema.isOpen && this.rows.isColumn(name);
    return isMember ? this.bindName(nameAst(name)) : super.find(name);
  }

  protected override bindName(ast: AstOf<'name'>): Term {
    return this.kept(this.rows.bind(ast));
  }

  protected override sortable(term: Term): Sortable {
    const type = naturalType(term);
    return type === 'text' ? super.sortable(term) : { expr: term.as(type) };
  }

  private output(source: NamedColumn, isKey = false): Output {
    const { name, column, leaf } = source;
    const term = this.rows.columnTerm(source);
    this.define(name, this.kept(term));
    const written: Expr = leaf ?? { op: 'column', type: 'text', column, markers: 'none' };
    const expr = this.cell(this.isVersion1 ? written : printable(term, written));
    return { name, expr, role: roleOf(source, isKey) };
  }

  private kept(term: Term): Term {
    return { ...term, origin: settled(term.origin), as: (want) => cast(term.ast, this.cell(term.as(want)), want) };
  }

  private cell(expr: Expr): Expr {
    return { op: 'cell', type: 'text', index: intern(this.cells, expr) };
  }
}

function roleOf({ schema, column }: NamedColumn, isKey: boolean): Role {
  if (schema.kind(column) === 'number') return isKey ? 'loose key' : 'loose';
  return schema.holdsJson(column) && schema.isTruth(column) ? 'truth' : 'written';
}
