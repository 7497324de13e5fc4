import { presentRows } from '../../kernel/vector.js';
import { range, warm } from '../../values/arrays.js';
import { Numbers } from '../../values/numbers.js';
import type { WireReader, WireWriter } from '../../values/wire.js';
import type { Feed, Need, State } from '../contract.js';

/** 1 looks for the highest, and -1 for the lowest. */
export type Direction = 1 | -1;

export function extremeOf(arg: number, direction: Direction): Need<Numbers> {
  return { family: direction > 0 ? 'max' : 'min', args: [arg], present: [arg], create: () => new Extremes(direction) };
}

class Extremes implements State<Numbers> {
  private keyCount = 0;
  private readonly best = Numbers.missing(0);

  constructor(private readonly direction: Direction) {}

  get bytes(): number {
    return this.keyCount * this.best.bytesPerRow * 1.5;
  }

  grow(keyCount: number): void {
    this.keyCount = keyCount;
    this.best.grow(keyCount);
  }

  add({ ids, rows }: Omit<Feed, 'position'>, [numbers]: readonly Numbers[]): void {
    const { best, direction } = this;
    const values = best.align(numbers);
    const { units } = values;
    const held = best.units;
    warm(held, this.keyCount, rows.length);
    for (let i = 0; i < rows.length; i++) {
      const row = rows[i];
      const id = ids[row];
      const gain = (units[row] - held[id]) * direction;
      if (gain <= 0 && gain > -Infinity) continue;
      if (Number.isFinite(gain)) held[id] = units[row];
      else if (best.isMissing(id) || values.compare(row, best, id) * direction > 0) best.copy(id, values, row);
    }
  }

  save(ids: Int32Array, out: WireWriter): void {
    out.numbers(this.read(ids));
  }

  merge(ids: Int32Array, input: WireReader): void {
    const others = input.numbers();
    this.add({ ids, rows: presentRows(others, range(0, ids.length)) }, [others]);
  }

  read(ids: Int32Array): Numbers {
    return this.best.take(ids);
  }
}
