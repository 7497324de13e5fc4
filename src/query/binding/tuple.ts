import type { Parameter } from '../../aggregates/contract.js';
import { usageError } from '../../base/errors.js';
import { columnKey } from '../../columns/schema.js';
import { listed } from '../../base/wording.js';
import type { Field } from './fields.js';
import type { RowBinder } from './row-binder.js';
import type { NamedColumn } from '../rows/catalog.js';
import { errorAt, type Ast } from '../syntax.js';
import { naturalType } from './term.js';

/** The value tuple: the `--value` fields, or else every column that is not a key. */
export class Tuple {
  private readonly leftOut = new Set<string>();
  private others?: Field[];

  constructor(
    readonly given: Field[],
    private readonly keys: Field[],
    private readonly binder: RowBinder,
  ) {}

  fields(): Field[] {
    return this.given.length > 0 ? this.given : (this.others ??= this.otherColumns());
  }

  /** The fields to which a bare aggregate applies: without `--value`, those of a kind that it can take. */
  suitable(aggregate: string, parameter: Parameter): Field[] {
    if (this.given.length > 0 || (parameter !== 'number' && parameter !== 'ordered')) return this.fields();
    const kinds = parameter === 'number' ? ['number'] : ['number', 'date'];
    const suitable = new Set(this.fields().filter(({ term }) => kinds.includes(naturalType(term))));
    for (const field of this.fields()) if (!suitable.has(field)) this.leftOut.add(field.name);
    if (suitable.size === 0 && this.binder.scope.catalog.all().length > 0) {
      throw usageError(`there is no number column for ${aggregate} to take`, '--value names the column');
    }
    return [...suitable];
  }

  /** The field that the word `value` means. */
  value(ast: Ast): Field {
    if (this.given.length === 1) return this.given[0];
    const { catalog } = this.binder.scope;
    const named = this.given.length === 0 ? catalog.find('value') : undefined;
    if (named) return { name: 'value', term: this.binder.columnTerm(named, 'value'), isAliased: false };
    const candidates = this.fields().filter(({ term }) => this.given.length > 0 || naturalType(term) === 'number');
    if (candidates.length === 1) return candidates[0];
    if (catalog.all().length === 0) {
      const column = { name: 'value', schema: catalog.schema, column: { name: 'value' } };
      return { name: 'value', term: this.binder.columnTerm(column), isAliased: false };
    }
    const names = listed(candidates.map(({ name }) => name));
    const reason = candidates.length > 0 ? `it could be any of ${names}` : 'there is no number column';
    throw errorAt(ast, `the value is ambiguous: ${reason}`, 'name the column, or give one --value');
  }

  notice(): string | undefined {
    return this.leftOut.size > 0 ? `left out, as not numbers: ${listed([...this.leftOut], 50)}` : undefined;
  }

  private otherColumns(): Field[] {
    const idOf = ({ column, leaf }: NamedColumn): string =>
      `${leaf?.op === 'joined' && leaf.table} ${columnKey(column)}`;
    const keys = new Set(this.keys.map(({ term }) => term.source && idOf(term.source)));
    const columns = this.binder.scope.catalog.all().filter((column) => !keys.has(idOf(column)));
    return columns.map((column) => ({ name: column.name, term: this.binder.columnTerm(column), isAliased: false }));
  }
}
