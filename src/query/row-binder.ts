import type { Registry } from '../aggregates/registry.js';
import { KaggError } from '../base/errors.js';
import type { ColumnExpr } from '../columns/input-expr.js';
import { columnAt, findName, unknownName, type Column, type Schema } from '../columns/schema.js';
import { Binder } from './binder.js';
import { call, type Expr } from './expr.js';
import { errorAt, type Ast, type AstOf } from './syntax.js';
import { inZone, type Term, type Want } from './term.js';

export interface RowScope {
  schema: Schema;
  registry: Registry;
  zone?: string;
  /** Grouping takes every cell as written, missing markers too. */
  isForKeys?: boolean;
  /** What the word `value` means, and the names given by `as`. */
  value?(ast: Ast): Term | undefined;
  aliases?: ReadonlyMap<string, Term>;
}

/** Binds expressions over the rows of the input. */
export class RowBinder extends Binder {
  constructor(readonly scope: RowScope) {
    super(scope.zone);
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
    return { ast, type: 'cell', kind, column, label, as };
  }

  protected bindName(ast: AstOf<'name'>): Term {
    const { schema, aliases } = this.scope;
    const { name } = ast;
    const value = name === 'value' && !ast.isQuoted ? this.scope.value?.(ast) : undefined;
    const alias = aliases?.has(name) && !this.isColumn(name) ? aliases.get(name) : undefined;
    const known = value ?? alias;
    if (known) return { ...known, ast };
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
