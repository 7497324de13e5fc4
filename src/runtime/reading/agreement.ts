import { unlessRefused, usageError } from '../../base/errors.js';
import { listed, quoted } from '../../base/wording.js';
import { columnAt, columnKey, type Kind, type Schema } from '../../columns/schema.js';
import { joinConventions, type Convention } from '../../formats/conventions.js';
import { columnsRead, type Plan } from '../../query/plan.js';
import { replaying, type SchemaRecord } from '../saved/recorded-schema.js';
import type { Extra, Traits } from './binding.js';

/** Refuses an input with which the run would not give what its inputs give joined. They are admitted in order. */
export class Agreement {
  conventions: Convention[] = [];
  private first?: Traits;
  /** The extra columns that are known to change nothing. */
  private readonly harmless = new Set<string>();

  constructor(
    private readonly plan: Plan,
    private readonly schema: SchemaRecord,
    private readonly notify: (notice: string) => void,
    /** Binds the query again. Without it, columns that only a later input has are left out with a notice. */
    private readonly planUnder?: (schema: Schema) => Plan,
  ) {}

  admit(traits: Traits): void {
    const first = (this.first ??= traits);
    if (this.plan.top && traits.isOpen !== first.isOpen) {
      const titles = (traits.isOpen ? [first, traits] : [traits, first]).map(({ title }) => title).join(' and ');
      throw usageError(`whole rows cannot be taken from both ${titles}, as ${first.name} and ${traits.name} are`);
    }
    const extras = traits.extras.filter((extra) => !this.harmless.has(JSON.stringify(extra)));
    if (extras.length > 0 && !this.planUnder) {
      this.notify(`left out, as ${first.name} lacks them: ${listed(extras.map(({ name }) => name))} of ${traits.name}`);
    } else if (extras.length > 0 && this.wouldTake(extras)) {
      const { name } = extras.find((extra) => this.wouldTake([extra])) ?? extras[0];
      throw usageError(
        `${traits.name} has ${this.schema.names.includes(name) ? 'another' : 'the'} column ${quoted(name)}, which ${first.name} lacks`,
        this.plan.top ? 'whole rows need the same columns in each file' : '--value names the columns to aggregate',
      );
    }
    for (const extra of extras) this.harmless.add(JSON.stringify(extra));
    this.conventions = joinConventions(this.conventions, traits.conventions);
  }

  /** Whether the query would have read more columns, or been refused, if the first input had had these columns. */
  private wouldTake(extras: Extra[]): boolean {
    const known = new Map(this.schema.kinds);
    const columns = this.schema.names.map((name, index, names): [string, Kind] => [
      name,
      known.get(columnKey(columnAt(names, index))) ?? 'empty',
    ]);
    for (const { name, kind, place } of extras.toSorted((a, b) => a.place - b.place).reverse())
      columns.splice(place, 0, [name, kind]);
    const names = columns.map(([name]) => name);
    // A column gets another key when an extra one has its name.
    const kinds = columns.map(([, kind], index): [string, Kind] => [columnKey(columnAt(names, index)), kind]);
    const wider = { ...this.schema, names, kinds: [...known, ...kinds] };
    const plan = unlessRefused(() => this.planUnder!(replaying(wider)));
    return !plan || widthOf(plan) > widthOf(this.plan);
  }
}

function widthOf(plan: Plan): number {
  return new Set(columnsRead(plan).map(({ column }) => columnKey(column))).size;
}
