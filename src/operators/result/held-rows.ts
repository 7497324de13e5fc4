import { copyInto } from '../../base/arrays.js';
import { Dates } from '../../columns/dates/dates.js';
import type { Numbers } from '../../columns/numbers/numbers.js';
import { withWideLimbsIn } from '../../columns/numbers/packing.js';
import { pack } from '../../columns/texts/spans.js';
import { Texts } from '../../columns/texts/texts.js';
import { Truths } from '../../columns/truths.js';
import type { Vector } from '../../columns/vector.js';
import { doublesAt, integersAt, kernel } from '../../kernel/instance.js';
import { sizeOf, stack, type Rows } from './rows.js';

/** Batches that outlive their scratch memory. */
export class HeldRows {
  length = 0;
  bytes = 0;
  private batches: Rows[] = [];
  private readonly allocations: number[] = [];

  add(rows: Rows): void {
    const { columns, positions, order } = rows;
    this.length += positions.length;
    this.bytes += sizeOf(rows);
    this.batches.push({
      columns: columns.map((column) => this.vector(column)),
      positions: this.doubles(positions),
      order: order && this.texts(order),
    });
  }

  /** All rows as one batch, in scratch memory. */
  all(): Rows {
    return stack(this.batches);
  }

  clear(): void {
    for (const address of this.allocations.splice(0)) kernel.release(address);
    this.batches = [];
    this.length = this.bytes = 0;
  }

  private vector(vector: Vector): Vector {
    switch (vector.type) {
      case 'text':
        return this.texts(vector);
      case 'number':
        return this.numbers(vector);
      case 'date': {
        const { clocks, nanos, offsets, grains } = vector;
        return new Dates(
          this.doubles(clocks),
          this.integers(nanos),
          this.integers(offsets),
          grains && new Uint8Array(grains),
        );
      }
      case 'condition':
        return new Truths(new Uint8Array(vector.values));
    }
  }

  private numbers(given: Numbers): Numbers {
    const numbers = withWideLimbsIn(given, (size) => this.allocate(size)).first(given.length);
    return numbers.with(this.doubles(numbers.units), this.integers(numbers.limbs));
  }

  private texts(texts: Texts): Texts {
    const { spans } = pack(texts.spans(), (size) => this.allocate(size));
    return Texts.ofSpans(this.integers(spans), texts.types && new Uint8Array(texts.types));
  }

  private doubles(source: Float64Array): Float64Array {
    const copy = doublesAt(this.allocate(source.byteLength), source.length);
    copyInto(copy, source);
    return copy;
  }

  private integers(source: Int32Array): Int32Array {
    const copy = integersAt(this.allocate(source.byteLength), source.length);
    copyInto(copy, source);
    return copy;
  }

  private allocate(size: number): number {
    return this.allocations[this.allocations.push(kernel.allocate(size)) - 1];
  }
}
