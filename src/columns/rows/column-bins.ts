// Vectors dealt out to bins, batch after batch. What a bin has of each is that vector's serialised form.
import { LIMB_BYTES } from '../../kernel/bindings.generated.js';
import { kernel } from '../../kernel/instance.js';
import type { Dates } from '../dates/dates.js';
import { HUGE, type Numbers } from '../numbers/numbers.js';
import { operand } from '../numbers/results.js';
import { totalLength, writePackedTexts } from '../texts/spans.js';
import type { Texts } from '../texts/texts.js';
import type { Truths } from '../truths.js';
import { writeDates } from '../vector-wire.js';
import type { Vector } from '../vector.js';
import type { WireWriter } from '../wire.js';
import type { Bins } from './bins.js';

/** Bins start with room for texts of up to this length. */
const LONGEST_EXPECTED = 128;
const NOTHING = new Uint8Array(0);

/** What the columns of one set of rows share. */
export interface BinMaker {
  /** Makes bins for items of about this size, which it also empties and frees. */
  newBins: (itemBytes: number) => Bins;
  /** Eight bytes for each row. A batch is dealt to them last. */
  rows: Bins;
}

export interface ColumnBins<T> {
  /** Whether this can join what the bins hold. */
  accepts?(column: T): boolean;
  deal(column: T, choices: Int32Array): void;
  /** A bin is written once before it is emptied. */
  write(bin: number, out: WireWriter): void;
}

/** For vectors like this one. */
export function binsFor(first: Vector, maker: BinMaker): ColumnBins<Vector> {
  if (first.type === 'text') return textBins(first, maker);
  if (first.type === 'number') return numberBins(first, maker);
  return first.type === 'date' ? dateBins(first, maker) : truthBins(maker);
}

/** For a byte that a batch has for each row, or for none if all would be zero. */
export interface MarkBins {
  deal(marks: Uint8Array | undefined, choices: Int32Array): void;
  of(bin: number): Uint8Array;
}

export function markBins({ newBins, rows }: BinMaker): MarkBins {
  let bins: Bins | undefined;
  let isPadded = true;
  function padded(own: Bins): Bins {
    if (!isPadded) kernel.padBins(own.address, rows.address, own.count);
    isPadded = true;
    return own;
  }
  return {
    deal(marks, choices) {
      if (marks) padded((bins ??= newBins(1))).deal(marks, choices);
      else isPadded = false;
    },
    of: (bin) => (bins ? padded(bins).of(bin) : NOTHING),
  };
}

function textBins(first: Texts, maker: BinMaker): ColumnBins<Texts> {
  const lengths = maker.newBins(4);
  const texts = maker.newBins(Math.min(totalLength(first.spans()) / first.length, LONGEST_EXPECTED));
  const types = markBins(maker);
  return {
    deal(column, choices) {
      kernel.dealTexts(column.spans().byteOffset, choices.length, choices.byteOffset, lengths.address, texts.address);
      types.deal(column.types, choices);
    },
    write: (bin, out) => writePackedTexts(out, lengths.of(bin), texts.of(bin), types.of(bin)),
  };
}

/** Where some numbers are Decimals, all huge ones are written so. */
function numberBins({ scale, decimals }: Numbers, maker: BinMaker): ColumnBins<Numbers> {
  const [units, limbs] = [maker.newBins(8), maker.newBins(LIMB_BYTES)];
  const huge = decimals.size > 0 ? Array.from({ length: units.count }, (): string[] => []) : undefined;
  return {
    accepts: (column) => column.scale <= scale && (huge !== undefined || column.decimals.size === 0),
    deal(column, choices) {
      const numbers = column.atScale(scale);
      units.deal(numbers.units, choices);
      if (numbers.isShort) return;
      kernel.dealLimbs(operand(numbers), !huge, choices.byteOffset, limbs.address);
      for (let row = 0; huge && row < choices.length; row++) {
        if (numbers.units[row] === HUGE) huge[choices[row]].push(numbers.at(row)!.toString());
      }
    },
    write: (bin, out) =>
      out.packed({ scale, huge: huge?.[bin].splice(0) ?? [], units: units.of(bin), limbs: limbs.of(bin) }),
  };
}

/** For a part of dates that is seldom other than in the row before. While it is not, a bin has it once. */
function steadyBins(
  first: Int32Array,
  maker: BinMaker,
): Pick<Bins, 'deal' | 'of'> & { fits(items: Int32Array): boolean } {
  const only = isSteady(first) ? Int32Array.of(first[0]) : undefined;
  const bins = only ? undefined : maker.newBins(4);
  return {
    fits: (items) => !only || (items[0] === only[0] && isSteady(items)),
    deal: (items, choices) => bins?.deal(items, choices),
    of: (bin) => bins?.of(bin) ?? new Uint8Array(only!.buffer),
  };
}

function isSteady({ buffer, byteOffset, byteLength }: Int32Array): boolean {
  const bytes = Buffer.from(buffer, byteOffset, byteLength);
  return bytes.subarray(4).equals(bytes.subarray(0, -4));
}

function dateBins(first: Dates, maker: BinMaker): ColumnBins<Dates> {
  const clocks = maker.newBins(8);
  const [nanos, offsets] = [steadyBins(first.nanos, maker), steadyBins(first.offsets, maker)];
  const grains = markBins(maker);
  return {
    accepts: (column) => nanos.fits(column.nanos) && offsets.fits(column.offsets),
    deal(column, choices) {
      clocks.deal(column.clocks, choices);
      nanos.deal(column.nanos, choices);
      offsets.deal(column.offsets, choices);
      grains.deal(column.grains, choices);
    },
    write: (bin, out) =>
      writeDates(out, {
        clocks: clocks.of(bin),
        nanos: nanos.of(bin),
        offsets: offsets.of(bin),
        grains: grains.of(bin),
      }),
  };
}

function truthBins(maker: BinMaker): ColumnBins<Truths> {
  const values = maker.newBins(1);
  return {
    deal: (column, choices) => values.deal(column.values, choices),
    write: (bin, out) => out.array(values.of(bin)),
  };
}
