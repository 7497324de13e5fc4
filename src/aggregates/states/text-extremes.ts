import { gatherIntegers } from '../../columns/rows/selection.js';
import { readTexts, writeTexts } from '../../columns/texts/spans.js';
import { inForm, TextForm } from '../../columns/texts/forms.js';
import { TextSlots } from '../../columns/texts/store.js';
import type { Texts } from '../../columns/texts/texts.js';
import { presentRows } from '../../columns/vector.js';
import type { WireReader, WireWriter } from '../../columns/wire.js';
import { integersAt, kernel } from '../../kernel/instance.js';
import { range } from '../../kernel/ranges.js';
import { scratch } from '../../kernel/scratch.js';
import type { Feed, Need, State } from '../contract.js';
import type { Direction } from './extremes.js';

/** The last or the first text by code point, which is the order of its UTF-8 bytes. */
export function textExtremeOf(arg: number, direction: Direction): Need<Texts> {
  const family = direction > 0 ? 'max-text' : 'min-text';
  return { family, args: [arg], present: [arg], create: () => new TextExtremes(direction) };
}

class TextExtremes implements State<Texts> {
  private readonly best = new TextSlots();

  constructor(private readonly direction: Direction) {}

  get bytes(): number {
    return this.best.bytes;
  }

  grow(keyCount: number): void {
    this.best.grow(keyCount);
  }

  add({ ids, rows }: Omit<Feed, 'position'>, [written]: readonly Texts[]): void {
    const texts = inForm(written, TextForm.Composed).typed(undefined);
    const feed = [scratch.place(ids), scratch.place(rows), rows.length, texts.spans().byteOffset] as const;
    const list = scratch.address(rows.length * 4);
    const leading = integersAt(list, kernel.keepTextExtremes(this.best.address, ...feed, this.direction, list));
    this.best.set(gatherIntegers(ids, leading), texts.take(leading));
  }

  save(ids: Int32Array, out: WireWriter): void {
    writeTexts(out, this.read(ids));
  }

  merge(ids: Int32Array, input: WireReader): void {
    const others = readTexts(input);
    this.add({ ids, rows: presentRows(others, range(0, ids.length)) }, [others]);
  }

  read(ids: Int32Array): Texts {
    return this.best.take(ids);
  }

  free(): void {
    this.best.free();
  }
}
