import { Matching } from '../../kernel/bindings.generated.js';
import { copyInto, grown, taken } from '../../base/arrays.js';
import { range } from '../../kernel/ranges.js';
import { inForm, TextForm } from '../texts/forms.js';
import type { WireReader, WireWriter } from '../wire.js';
import { integersAt, kernel } from '../../kernel/instance.js';
import { KeptDoubles } from '../../kernel/kept.js';
import { KeyTable, type Entered } from './key-table.js';
import { enterPooled } from './pools.js';
import { scratch } from '../../kernel/scratch.js';
import { gatherDoubles, gatherIntegers, gatherSpans, offsetBy } from '../rows/selection.js';
import { digest, fieldsIn, joinFields, readTexts, splitFields, writeTexts } from '../texts/spans.js';
import { TextSlots } from '../texts/store.js';
import { Texts } from '../texts/texts.js';

/** What `KeySet.hashes` would give for some keys, without entering them. Each has `width` fields, which are `joined`. */
export function hashesOfKeys(joined: Int32Array, width: number, ignoresCase: boolean): Int32Array {
  if (!ignoresCase && kernel.areAscii(joined.byteOffset, joined.length / 2)) return digest(joined, 'hashSpans');
  const form = ignoresCase ? TextForm.Folded : TextForm.Composed;
  const fields = splitFields(joined, width).map((spans) => inForm(Texts.ofSpans(spans), form));
  return digest(joinFields(fields), 'hashSpans');
}

/**
 * Distinct keys of `width` fields, each with how it first appeared: its position in the input, the JSON type of each
 * field and, if case is ignored, its spelling. The earliest appearance wins whatever the order of arrival.
 */
export class KeySet {
  positions: Float64Array = new Float64Array(0);
  private readonly room = new KeptDoubles(Infinity);
  private readonly table: KeyTable;
  private readonly spellings?: TextSlots;
  /** For each field, absent while all its cells are text. */
  private readonly types: (Uint8Array | undefined)[];

  constructor(
    readonly width: number,
    ignoresCase: boolean,
  ) {
    this.table = new KeyTable(ignoresCase ? Matching.IgnoreCase : Matching.Canonical);
    this.spellings = ignoresCase ? new TextSlots() : undefined;
    this.types = Array.from({ length: width }, () => undefined);
  }

  get size(): number {
    return this.table.size;
  }

  get bytes(): number {
    return this.table.bytes + this.size * 12 + (this.spellings?.bytes ?? 0);
  }

  reserve(keyCount: number): void {
    this.table.reserve(keyCount);
    this.positions = this.room.grow(keyCount);
  }

  /** Rows must come later in the input than all before them; row `i` is at `position + rows[i]`. Fields may come joined. */
  add(fields: readonly Texts[], position: number, rows: Int32Array): Entered {
    return enterPooled(fields, (own, some) => {
      const joined = this.joined(own);
      return this.admit(this.table.intern(joined), joined, own, position, some ? gatherIntegers(rows, some) : rows);
    });
  }

  /** As `add`, for rows in any order. */
  merge(fields: readonly Texts[], positions: Float64Array, shift: number): Entered {
    const types = fields.map((field) => field.types);
    return this.mergeJoined(this.joined(fields), types, positions, shift);
  }

  /** As `merge`, for keys whose fields are joined already. */
  mergeJoined(joined: Int32Array, types: (Uint8Array | undefined)[], at: Float64Array, shift: number): Entered {
    const entered = this.table.intern(joined);
    const { ids } = entered;
    this.grow();
    const list = scratch.address(ids.length * 4);
    const count = kernel.keepEarliest(
      this.positions.byteOffset,
      ids.byteOffset,
      ids.length,
      scratch.place(at),
      shift,
      list,
    );
    const rows = integersAt(list, count);
    this.label(gatherIntegers(ids, rows), rows, joined, types);
    return entered;
  }

  save(ids: Int32Array, out: WireWriter): void {
    writeTexts(out, Texts.ofSpans(this.spelled(ids)));
    for (const types of this.types) out.array(types ? taken(types, ids) : new Uint8Array(0));
    out.array(gatherDoubles(this.positions, ids));
  }

  /** Merges what `save` wrote, with its positions moved on by `shift`. */
  load(input: WireReader, shift: number): Int32Array {
    const joined = readTexts(input).spans();
    const types = this.types.map(() => input.bytes()).map((bytes) => (bytes.length > 0 ? bytes : undefined));
    return this.mergeJoined(joined, types, input.doubles(), shift).ids;
  }

  /** These keys as they print. */
  fields(ids: Int32Array): Texts[] {
    const types = this.types.map((own) => own && taken(own, ids));
    const fields = fieldsIn(this.spelled(ids), types);
    return this.spellings ? fields.map((texts) => inForm(texts, TextForm.Composed)) : fields;
  }

  /** These keys in the form by which they are matched, with their fields joined. */
  canonical(ids: Int32Array): Int32Array {
    return this.table.keys(ids);
  }

  /** Equal keys have equal hashes in every thread. */
  hashes(ids: Int32Array): Int32Array {
    return digest(this.canonical(ids), 'hashSpans');
  }

  free(): void {
    this.table.free();
    this.room.free();
    this.spellings?.free();
  }

  /** With no fields there is one row, whose key is empty. */
  private joined(fields: readonly Texts[]): Int32Array {
    return fields.length > 0 ? joinFields(fields) : Texts.of(['']).spans();
  }

  private spelled(ids: Int32Array): Int32Array {
    return this.spellings?.take(ids).spans() ?? this.canonical(ids);
  }

  private grow(): void {
    this.positions = this.room.grow(this.size);
    this.spellings?.grow(this.size);
  }

  /** Notes how the new keys first appeared. */
  private admit(
    entered: Entered,
    joined: Int32Array,
    fields: readonly Texts[],
    position: number,
    rows: Int32Array,
  ): Entered {
    const { firstRows } = entered;
    if (firstRows.length === 0) return entered;
    this.grow();
    const { positions, size } = this;
    const known = size - firstRows.length;
    copyInto(positions, offsetBy(position, gatherIntegers(rows, firstRows)), known);
    const types = fields.map((field) => field.types);
    this.label(range(known, size), firstRows, joined, types);
    return entered;
  }

  /** Gives each of `ids` the spelling and types of the row beside it. */
  private label(ids: Int32Array, rows: Int32Array, joined: Int32Array, types: (Uint8Array | undefined)[]): void {
    this.spellings?.set(ids, Texts.ofSpans(gatherSpans(joined, rows)));
    this.types.forEach((known, field) => {
      const from = types.at(field);
      if (!from && !known) return;
      const to = (this.types[field] = grown(known ?? new Uint8Array(0), this.size));
      for (let i = 0; i < ids.length; i++) to[ids[i]] = from ? from[rows[i]] : 0;
    });
  }
}
