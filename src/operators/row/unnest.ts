// A row for each element of a list. An empty or absent list gives one row, whose element is missing.
import type { Fault } from '../../base/errors.js';
import { quoted, shortened } from '../../base/wording.js';
import { asArrays, itemsOf, partsOf, type Elements } from '../../columns/json/items.js';
import { membersAt, Presence } from '../../columns/json/path-values.js';
import { CellType, type Texts } from '../../columns/texts/texts.js';
import { FALSE, TRUE, Truths } from '../../columns/truths.js';
import type { Doubt, Vector } from '../../columns/vector.js';
import { elementText, exprText } from '../../query/expr-text.js';
import type { DerivedExpr, List, RowLeaf } from '../../query/expr.js';
import { isSameList } from '../../query/rows/row-steps.js';
import { Markers } from '../../scalars/markers.js';
import type { RowBatch, RowContext, RowOperator } from './contract.js';
import { Dictionaries } from './dictionaries.js';
import { ExpandedBatch } from './expanded-batch.js';

export class Unnest implements RowOperator {
  readonly dictionaries = new Dictionaries();
  private readonly markers = new Markers();

  constructor(
    readonly list: List,
    /** The members of the elements with which paths start. */
    readonly names: readonly string[],
  ) {}

  apply(batch: RowBatch, context: RowContext): RowBatch {
    const doubts: Doubt[] = [];
    return new ElementRows(batch, this.itemsIn(batch, context, doubts), doubts, this, context);
  }

  free(): void {
    this.dictionaries.free();
  }

  private itemsIn(batch: RowBatch, context: RowContext, doubts: Doubt[]): Elements {
    const { cells, separator } = this.list;
    const lists = (): Texts => context.evaluate<Texts>(cells, doubts);
    if (separator !== undefined) return { ...partsOf(lists(), separator), members: [] };
    const stored = cells.op === 'column' ? batch.elements?.(cells.column, this.names) : undefined;
    return stored ?? this.elementsOf(lists(), doubts);
  }

  private elementsOf(lists: Texts, doubts: Doubt[]): Elements {
    const { arrays, others } = asArrays(lists);
    const name = exprText(this.list.cells);
    const ofObject = `coalesce(${name}.NAME, ${name}[].NAME) reads a lone object too`;
    const ofText = `split(${name}, SEPARATOR) gives a row for each part of a text`;
    for (const row of others) {
      const text = lists.at(row);
      if (this.markers.has(text)) continue;
      const isText = lists.typeAt(row) === CellType.Text;
      const reason = `${isText ? quoted(text) : shortened(text, 60)} is not a JSON array`;
      const hint = isText ? ofText : text.startsWith('{') ? ofObject : undefined;
      const fault: Fault = { column: name, reason, hint, maybeSound: true };
      doubts.push({ row, fault });
    }
    return itemsOf(arrays, this.names);
  }
}

type ListLeaf = Extract<DerivedExpr, { list: List }>;

class ElementRows extends ExpandedBatch<ListLeaf> {
  constructor(
    inner: RowBatch,
    private readonly items: Elements,
    /** About the lists. They count wherever an element is reached. */
    private readonly doubts: Doubt[],
    private readonly operator: Unnest,
    context: RowContext,
  ) {
    super(inner, items.parents, context);
  }

  protected owns(leaf: RowLeaf): leaf is ListLeaf {
    return 'list' in leaf && isSameList(leaf.list, this.operator.list);
  }

  protected readOwn(leaf: ListLeaf, doubts: Doubt[]): Vector {
    if (leaf.op === 'first') return this.firsts();
    this.handDown(this.doubts, doubts);
    const cells = leaf.path.length > 0 ? this.members(leaf, doubts) : this.items.values;
    return this.operator.dictionaries.attach(exprText(leaf), cells);
  }

  private firsts(): Truths {
    const { parents } = this;
    const values = new Uint8Array(parents.length).fill(TRUE);
    for (let row = 1; row < parents.length; row++) values[row] = parents[row] === parents[row - 1] ? FALSE : TRUE;
    return new Truths(values);
  }

  private members(leaf: Extract<DerivedExpr, { op: 'element' }>, doubts: Doubt[]): Texts {
    const { values: elements, members } = this.items;
    const start = members[this.operator.names.indexOf(leaf.path[0] as string)];
    const { values, presences } = membersAt(elements, leaf.path, start);
    const column = exprText(leaf);
    if (presences.includes(Presence.Once)) this.context.see(column);
    if (elements.types!.some((type) => type !== CellType.Null)) this.context.see(elementText(leaf.list));
    for (let row = presences.indexOf(Presence.Twice); row >= 0; row = presences.indexOf(Presence.Twice, row + 1)) {
      doubts.push({ row, fault: { column, reason: 'an element has this member twice' } });
    }
    return values;
  }
}
