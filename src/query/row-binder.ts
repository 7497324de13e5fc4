import type { Registry } from '../aggregates/registry.js';
import { KaggError, usageError } from '../base/errors.js';
import { counted } from '../base/wording.js';
import type { ColumnExpr } from '../columns/input-expr.js';
import { columnAt, findName, unknownName, type Column, type Schema } from '../columns/schema.js';
import { Binder } from './binder.js';
import { call, type Expr } from './expr.js';
import type { Origin } from './origin.js';
import { errorAt, type Ast, type AstOf } from './syntax.js';
import { inZone, type Term, type Want } from './term.js';

export interface RowScope {
  schema: Schema;
  registry: Registry;
  zone?: string;
  isVersion1?: boolean;
  /** Grouping takes every cell as written, missing markers too. */
  isForKeys?: boolean;
  /** What the word `value` means, and the names given by `as`. */
  value?(ast: Ast): Term | undefined;
  aliases?: ReadonlyMap<string, Term>;
}

/** Binds expressions over the rows of the input. */
export class RowBinder extends Binder {
  constructor(readonly scope: RowScope) {
    super(scope.zone, scope.isVersion1);
  }

  /** The column that a name means, if the schema has it. */
  find(name: string): Column | undefined {
    const { schema } = this.scope;
    if (schema.isOpen) return schema.has(name) ? { name } : undefined;
    const index = findName(schema.names(), name);
    return index === undefined ? undefined : columnAt(schema.names(), index);
  }

  isColumn(name: string): boolean {
    return name !== '' && this.find(name) !== undefined;
  }

  columnTerm(column: Column, label = column.name, ast: Ast = nameAst(label)): Term {
    const { schema, isForKeys } = this.scope;
    const kind: Term['kind'] = () => schema.kind(column);
    const text = (markers: ColumnExpr['markers']): Expr => ({ op: 'column', type: 'text', column, markers });
    const as = (want: Want): Expr => {
      if (want === 'number' || want === 'date') return inZone({ op: 'column', type: want, column }, this.zone);
      if (want === 'condition') return call('to condition', 'condition', text('all'));
      if (want === 'any' && kind() !== 'text') return text('all');
      return text(isForKeys ? 'none' : 'given');
    };
    const isTruth: Term['isTruth'] = () => schema.isTruth(column);
    const origin: Origin = { column, rules: (type) => schema.rules(column, type), zone: this.zone };
    return { ast, type: 'cell', kind, isTruth, origin, mayNest: schema.isOpen && !this.isVersion1, column, label, as };
  }

  /** The column at a position, which counts from 1. */
  columnAt(position: number): Column {
    const { schema } = this.scope;
    const names = schema.names();
    if (position >= 1 && position <= names.length) return columnAt(names, position - 1);
    if (schema.isOpen && names.length === 0) return { name: String(position) };
    throw usageError(
      `there is no column ${position}: positions start at 1, and the input has ${counted(names.length, 'column')}`,
    );
  }

  protected bindName(ast: AstOf<'name'>): Term {
    const { schema, aliases } = this.scope;
    const { name } = ast;
    const value = name === 'value' && !ast.isQuoted ? this.scope.value?.(ast) : undefined;
    const alias = aliases?.has(name) && !this.isColumn(name) ? aliases.get(name) : undefined;
    const known = value ?? alias;
    if (known) return { ...known, ast };
    const position = this.positionIn(ast);
    if (position !== undefined) return this.columnTerm(this.columnAt(position), undefined, ast);
    const column = schema.isOpen ? { name } : this.find(name);
    if (column) return this.columnTerm(column, name, ast);
    const isAlone = ast.source.trim().length <= ast.end - ast.start;
    const more = isAlone || ast.isQuoted ? undefined : `text goes in quotes: '${name}'`;
    const { problem } = unknownName('column', name, schema.names(), more);
    throw isAlone ? new KaggError(problem) : errorAt(ast, problem.reason, problem.hint);
  }

  protected bindAggregate(ast: AstOf<'call'>): undefined {
    if (!this.scope.registry.has(ast.name.toLowerCase())) return undefined;
    throw errorAt(
      ast,
      `${ast.name} is an aggregate, and cannot be worked out for one row`,
      '--having tests aggregates',
    );
  }
}

export function nameAst(name: string): AstOf<'name'> {
  return { kind: 'name', name, isQuoted: true, source: name, start: 0, end: name.length };
}
