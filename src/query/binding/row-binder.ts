import type { Registry } from '../../aggregates/registry.js';
import { KaggError, usageError } from '../../base/errors.js';
import { counted, quoted } from '../../base/wording.js';
import { unknownName } from '../../columns/schema.js';
import { wayOfSeveral } from './foreign-names.js';
import { Binder } from './binder.js';
import type { Expr } from '../expr.js';
import { WINDOWS } from '../result/windows.js';
import { inside, type Catalog, type NamedColumn } from '../rows/catalog.js';
import { columnTerm } from '../rows/column-term.js';
import { wholeNameHint } from '../syntax-hints.js';
import { errorAt, textOf, type Ast, type AstOf } from '../syntax.js';
import { refuseHabits } from './habits.js';
import { refuseQuotedName } from './slips.js';
import { fixed, literalText, scalarText, type Term } from './term.js';

export interface RowScope {
  catalog: Catalog;
  registry: Registry;
  zone?: string;
  isVersion1?: boolean;
  /** Grouping takes cells as written, missing markers too. Only `is missing`, `coalesce` and `if` heed `--na`. */
  isForKeys?: boolean;
  /** What the word `value` means, and the names given by `as`. */
  value?(ast: Ast): Term | undefined;
  aliases?: ReadonlyMap<string, Term>;
  /** The one of those that `--unpivot` gives. */
  unpivot?: string;
}

/** Binds expressions over the rows of the input. */
export class RowBinder extends Binder {
  constructor(readonly scope: RowScope) {
    super(scope.zone, scope.isVersion1);
  }

  isColumn(name: string): boolean {
    return name !== '' && this.scope.catalog.find(name) !== undefined;
  }

  columnTerm(column: NamedColumn, label = column.name, ast: Ast = nameAst(label)): Term {
    return columnTerm(column, ast, label, this.scope);
  }

  /** The column at a position, which counts from 1. `hint` is for one that the input lacks. */
  columnAt(position: number, hint?: string): NamedColumn {
    const { catalog } = this.scope;
    const columns = catalog.all();
    if (position >= 1 && position <= columns.length) return columns[position - 1];
    if (catalog.schema.isOpen && columns.length === 0) return catalog.assume(String(position))!;
    throw usageError(
      `there is no column ${position}: positions start at 1, and the input has ${counted(columns.length, 'column')}`,
      columns.length === 1
        ? '--from aligned reads fields between runs of blanks, with --ragged if a row has only one'
        : hint,
    );
  }

  override bind(ast: Ast): Term {
    const { unpivot, catalog } = this.scope;
    // The key of `--unpivot` has the names of columns for its values, and an open schema is slow to ask.
    if (!this.isVersion1 && unpivot === undefined && !catalog.schema.isOpen) refuseQuotedName(ast, this);
    const isList = ast.kind === 'call' && ast.name.toLowerCase() === 'split' && ast.args.length === 2 && !ast.where;
    return isList ? { ...this.bindSplit(ast), isSplit: true } : super.bind(ast);
  }

  protected bindName(ast: AstOf<'name'>): Term {
    const { catalog, aliases } = this.scope;
    const { name } = ast;
    if (name === this.scope.unpivot && this.isColumn(name))
      throw errorAt(
        ast,
        `${quoted(name)} is both a column and the key that --unpivot makes`,
        'give --unpivot another name',
      );
    const value = name === 'value' && !ast.isQuoted ? this.scope.value?.(ast) : undefined;
    const alias = aliases?.has(name) && !this.isColumn(name) ? aliases.get(name) : undefined;
    const known = value ?? alias;
    if (known) return { ...known, ast, isSplit: false };
    const position = this.positionIn(ast);
    if (position !== undefined) {
      const hint = mayBeValue(ast) ? 'an amount has no $' : undefined;
      return this.columnTerm(this.columnAt(position, hint), undefined, ast);
    }
    const column = catalog.assume(name);
    if (column) return this.columnTerm(column, name, ast);
    const isAlone = ast.source.trim().length <= ast.end - ast.start;
    const isResult = this.scope.registry.has(name.replace(/_.*/s, '')) && /^\s*[<>]/.test(ast.source.slice(ast.end));
    const asText = mayBeValue(ast) ? `text goes in quotes: '${name}'` : undefined;
    const advice = isResult ? '--having tests aggregates' : asText;
    const more = isAlone || ast.isQuoted ? undefined : advice;
    const { problem } = unknownName('column', name, catalog.names(), more);
    throw isAlone
      ? new KaggError(problem)
      : errorAt(ast, problem.reason, wholeNameHint(ast, catalog.names()) ?? problem.hint);
  }

  protected bindAggregate(ast: AstOf<'call'>): undefined {
    const name = ast.name.toLowerCase();
    if (WINDOWS.has(name) && !this.scope.registry.has(name)) {
      const hint = `it is taken of an aggregate, as in ${name}(sum(x)), and tested by --having; group by what tells the rows apart`;
      throw errorAt(ast, `${name} runs over groups, and not over rows`, hint);
    }
    if (!this.scope.registry.has(name)) return undefined;
    throw errorAt(
      ast,
      `${ast.name} is an aggregate, and cannot be worked out for one row`,
      wayOfSeveral(ast) ??
        '--having tests aggregates, share(sum(x)) is a part of their whole, and any other aggregate of them takes a second run',
    );
  }

  private bindSplit(ast: AstOf<'call'>): Term {
    refuseHabits(ast);
    // The cells are read alike in a key and elsewhere, so that both mean one list.
    const whole = new RowBinder({ ...this.scope, isForKeys: false }).argument(ast.args[0]);
    const separator = literalText(this.bind(ast.args[1]));
    if (!separator) throw errorAt(ast.args[1], 'the separator must be a constant text that is not empty');
    const leaf: Expr = { op: 'element', type: 'text', list: { cells: scalarText(whole), separator }, path: [] };
    if (!whole.source) return fixed(ast, leaf, { origin: whole.origin, partOf: whole.kind ?? whole.partOf });
    const parts = { ...inside(whole.source, { separator }), name: textOf(ast), leaf };
    return { ...this.columnTerm(parts), ast, label: undefined };
  }
}

export function nameAst(name: string): AstOf<'name'> {
  return { kind: 'name', name, isQuoted: true, source: name, start: 0, end: name.length };
}

/** Only what a column is compared with, or given beside, may be a text or an amount. */
function mayBeValue({ source, start }: Ast): boolean {
  return /(?:[=<>~,]|\b(?:in *\(|between)) *-?$/i.test(source.slice(0, start));
}
