import { heap } from '../../kernel/instance.js';
import { BEYOND_ASCII, readTexts, writeTexts } from '../../columns/spans.js';
import { Texts } from '../../columns/texts.js';
import { presentRows } from '../../columns/vector.js';
import { range } from '../../base/arrays.js';
import type { WireReader, WireWriter } from '../../columns/wire.js';
import type { Feed, Need, State } from '../contract.js';
import type { Direction } from './extremes.js';

/** The last or the first text by code point, which is the order of its UTF-8 bytes. */
export function textExtremeOf(arg: number, direction: Direction): Need<Texts> {
  const family = direction > 0 ? 'max-text' : 'min-text';
  return { family, args: [arg], present: [arg], create: () => new TextExtremes(direction) };
}

class TextExtremes implements State<Texts> {
  bytes = 0;
  /** Each key's best bytes, one to a character. */
  private readonly best: string[] = [];

  constructor(private readonly direction: Direction) {}

  grow(keyCount: number): void {
    for (; this.best.length < keyCount; this.bytes += 32) this.best.push('');
  }

  add({ ids, rows }: Omit<Feed, 'position'>, [texts]: readonly Texts[]): void {
    const spans = texts.patched(BEYOND_ASCII.find(texts), (row) => texts.at(row).normalize('NFC')).spans();
    const bytes = heap();
    for (const row of rows) {
      const start = spans[2 * row];
      const length = spans[2 * row + 1];
      const held = this.best[ids[row]];
      if (held !== '' && compareBytes(bytes, start, length, held) * this.direction <= 0) continue;
      this.best[ids[row]] = bytes.toString('latin1', start, start + length);
      this.bytes += length - held.length;
    }
  }

  save(ids: Int32Array, out: WireWriter): void {
    writeTexts(out, this.read(ids));
  }

  merge(ids: Int32Array, input: WireReader): void {
    const others = readTexts(input);
    this.add({ ids, rows: presentRows(others, range(0, ids.length)) }, [others]);
  }

  read(ids: Int32Array): Texts {
    return Texts.of(Array.from(ids, (id) => Buffer.from(this.best[id], 'latin1').toString()));
  }
}

function compareBytes(bytes: Buffer, start: number, length: number, other: string): number {
  const shared = Math.min(length, other.length);
  for (let i = 0; i < shared; i++) {
    if (bytes[start + i] !== other.charCodeAt(i)) return bytes[start + i] - other.charCodeAt(i);
  }
  return length - other.length;
}
