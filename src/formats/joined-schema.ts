import { unlessRefused } from '../base/errors.js';
import { valuesAt } from '../columns/json/path-values.js';
import { columnKey, type Column, type Kind, type Schema } from '../columns/schema.js';
import { Texts } from '../columns/texts/texts.js';
import { withScratch } from '../kernel/scratch.js';
import { Markers } from '../scalars/markers.js';
import { besideOthers, isShown, type ReadingRules, type RuledType } from '../scalars/reading-rules.js';
import type { Head } from './contract.js';
import { hasLists, kindOf } from './evidence.js';

/** The schema that some inputs would have if they were one. A table's columns are those of the first. */
export class JoinedSchema implements Schema {
  readonly isOpen: boolean;
  readonly folderNames?: readonly string[];
  private readonly kinds = new Map<string, Kind>();
  private allNames?: readonly string[];

  constructor(
    private readonly heads: readonly Head[],
    private readonly markers?: string[],
    readonly tables: readonly Schema[] = [],
  ) {
    this.isOpen = heads[0].isOpen;
    this.folderNames = heads[0].folderNames;
  }

  names(): readonly string[] {
    if (!this.isOpen || this.heads.length === 1) return this.heads[0].names();
    return (this.allNames ??= [...new Set(this.heads.flatMap((head) => head.names()))]);
  }

  has(name: string): boolean {
    return this.heads.some((head) => head.has(name));
  }

  kind(column: Column): Kind {
    if (this.heads.length === 1) return this.heads[0].kind(column);
    const key = columnKey(column);
    if (!this.kinds.has(key)) this.kinds.set(key, this.joinedKind(column));
    return this.kinds.get(key)!;
  }

  isTruth(column: Column): boolean {
    const kind = this.kind(column);
    return this.filled(column).some((head) => head.kind(column) === kind && head.isTruth(column));
  }

  holdsJson(column: Column): boolean {
    return this.filled(column).some((head) => head.holdsJson(column));
  }

  /** Those of the first input that shows any. Inputs that order their dates differently settle no order together. */
  rules(column: Column, type: RuledType): ReadingRules {
    const all = this.filled(column).map((head) => head.rules(column, type));
    const orders = new Set(all.flatMap(({ order }) => order ?? []));
    if (orders.size > 1) return { ...all[0], order: undefined };
    const withValues = all.filter(({ hasOnlyMarkers }) => !hasOnlyMarkers);
    const first = withValues.find(isShown) ?? withValues.at(0) ?? all.at(0) ?? this.heads[0].rules(column, type);
    const rules = besideOthers(first, all);
    const showsLists = (head: Head): boolean =>
      withScratch(() => head.sample(column, (own) => hasLists(valuesAt(own, column.path))));
    const mayHaveLists = rules.mark === 'comma' && all.length > 1;
    return mayHaveLists && this.filled(column).some(showsLists) ? { ...rules, mayBeCodes: true } : rules;
  }

  /** An input that lacks the column is refused when it is read. Here it counts as one with no values. */
  private filled(column: Column): readonly Head[] {
    const { heads } = this;
    if (heads.length === 1) return heads;
    return heads.filter((head) => (unlessRefused(() => head.kind(column)) ?? 'empty') !== 'empty');
  }

  private joinedKind(column: Column): Kind {
    const filled = this.filled(column);
    const kinds = new Set(filled.map((head) => head.kind(column)));
    if (kinds.size <= 1) return [...kinds].at(0) ?? 'empty';
    const cells = filled.flatMap((head) =>
      withScratch(() => head.sample(column, (own) => valuesAt(own, column.path).strings())),
    );
    return withScratch(() => kindOf(Texts.of(cells), new Markers(this.markers)));
  }
}
