import { findName, unknownName } from '../../columns/schema.js';
import { Binder } from './binder.js';
import type { Shaping } from '../query.js';
import type { Refinement, SortKey } from '../result/plan.js';
import { sortable, type Sortable } from '../result/sortable.js';
import { wholeNameHint } from '../syntax-hints.js';
import { errorAt, parseExpression, textOf, type Ast, type AstOf } from '../syntax.js';
import type { Term } from './term.js';

/** Binds expressions over the columns of a result, by their output names. */
export class OutputBinder extends Binder {
  /** The names that were found only by ignoring their case. */
  readonly looseNames = new Set<string>();
  protected readonly names: string[] = [];
  private readonly terms: Term[] = [];
  private numbered = this.terms;

  override bind(ast: Ast): Term {
    if (ast.kind === 'call' && ast.name.toLowerCase() === 'file' && !this.find(textOf(ast)))
      throw errorAt(
        ast,
        'file() is known for a row of the input, not of the result',
        "group by it with --key 'file()'",
      );
    return super.bind(ast);
  }

  define(name: string, term: Term): void {
    this.names.push(name);
    this.terms.push(term);
  }

  find(name: string): Term | undefined {
    const index = findName(this.names, name);
    if (index === undefined) return undefined;
    if (this.names[index] !== name) this.looseNames.add(name);
    return this.terms[index];
  }

  termAt(index: number): Term {
    return this.terms[index];
  }

  isColumn(name: string): boolean {
    return this.find(name) !== undefined;
  }

  /** From now on, positions count only these outputs. */
  numberOnly(indexes: number[]): void {
    this.numbered = indexes.map((index) => this.terms[index]);
  }

  refinement({ having, sort }: Shaping): Refinement {
    return {
      having: having === undefined ? undefined : this.condition(parseExpression(having)),
      sort: sort === undefined ? [] : this.sortItems(sort).map((item) => this.sortKey(item)),
    };
  }

  sortItems(list: string): string[] {
    const items: string[] = [];
    // An output's name may hold commas, inside brackets or not.
    const pieces = list.split(',');
    while (pieces.length > 0) {
      const runs = pieces.map((_, index) => pieces.slice(0, index + 1).join(','));
      const named = runs.findIndex((run) => this.find(directionOf(run).text));
      const balanced = runs.findIndex((run) => run.split('(').length === run.split(')').length);
      const count = (named >= 0 ? named : Math.max(balanced, 0)) + 1;
      items.push(pieces.splice(0, count).join(','));
    }
    return items;
  }

  protected bindName(ast: AstOf<'name'>): Term {
    const position = this.positionIn(ast);
    const term = position === undefined ? this.find(ast.name) : this.atPosition(position, ast.name);
    if (term) return { ...term, ast };
    const { reason, hint } = unknownName('output', ast.name, this.names).problem;
    throw errorAt(ast, reason, wholeNameHint(ast, this.names) ?? hint);
  }

  protected bindAggregate(_ast: AstOf<'call'>): Term | undefined {
    return undefined;
  }

  /** A key that was given as `$2` stays known by that, wherever it prints. */
  private atPosition(position: number, written: string): Term | undefined {
    return this.terms.find(({ ast }) => textOf(ast) === written) ?? this.numbered[position - 1];
  }

  private sortKey(item: string): SortKey {
    const { text, isDescending } = directionOf(item);
    const byPosition = /^\d+$/.test(text) ? this.numbered[Number(text) - 1] : undefined;
    const term = this.find(text) ?? byPosition ?? this.bind(parseExpression(text));
    if (term.isConstant) throw unknownName('output', text, this.names);
    return { ...this.sortable(term), isDescending, isLenient: this.isVersion1 };
  }

  protected sortable(term: Term): Sortable {
    return sortable(term);
  }
}

function directionOf(item: string): { text: string; isDescending: boolean } {
  const [, sign, text, word] = /^\s*([+-]?)(.*?)(?:\s+(asc|desc))?\s*$/is.exec(item)!;
  return { text, isDescending: sign === '-' || word?.toLowerCase() === 'desc' };
}
