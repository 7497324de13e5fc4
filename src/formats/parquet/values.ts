// Whatever their type and encoding, a page's values become their plain bytes in the kernel's memory.
import { isAscii } from 'node:buffer';
import type { DataPageHeader, ParquetType, SchemaElement } from 'hyparquet';
import { StoredValuesStruct } from '../../kernel/bindings.generated.js';
import type { Holding } from '../../kernel/holding.js';
import { integersAt, kernel } from '../../kernel/instance.js';
import { writeStruct } from '../../kernel/structs.js';
import type { Library } from './library.js';
import type { Page } from './pages.js';
import { wordsOfRuns } from './runs.js';

export interface Values {
  /** The address of their `StoredValues`. */
  stored: number;
  /** Whether they are known to be strings of ASCII. */
  isAscii: boolean;
  /** Which of them each of the page's values is, if they are not simply in order. */
  codes?: Uint32Array;
}

const WIDTHS: Partial<Record<ParquetType, number>> = { BOOLEAN: 1, INT32: 4, FLOAT: 4, INT64: 8, DOUBLE: 8, INT96: 12 };

/** They lie in the page's own memory, or else in the dictionary's. */
export function valuesOf(page: Page, element: SchemaElement, library: Library, dictionary?: Values): Values {
  const { encoding, values, valueCount: count, memory } = page;
  const isBoolean = element.type === 'BOOLEAN';
  const width = element.type === 'FIXED_LEN_BYTE_ARRAY' ? element.type_length : WIDTHS[element.type!];
  if (count === 0) return joinedValues([], memory);
  if (encoding === 'PLAIN' && !isBoolean)
    return width ? fixedValues(values, count, width, memory) : prefixedValues(values, count, memory);
  if (encoding.endsWith('_DICTIONARY')) {
    const codes = wordsOfRuns(values.subarray(1), values[0], count, memory);
    return { stored: dictionary!.stored, isAscii: dictionary!.isAscii, codes };
  }
  if (encoding === 'RLE' && isBoolean) {
    // Their length comes first.
    const codes = wordsOfRuns(values.subarray(4), 1, count, memory);
    return { ...fixedValues(Uint8Array.of(0, 1), 2, 1, memory), codes };
  }

  // With no path it looks for no levels, which have been taken off.
  const decoder = { type: element.type, element, schemaPath: [] } as unknown as Parameters<Library['readDataPage']>[2];
  const { dataPage } = library.readDataPage(values, { num_values: count, encoding } as DataPageHeader, decoder);
  if (isBoolean) return fixedValues(Uint8Array.from(dataPage as boolean[], Number), count, 1, memory);
  if (Array.isArray(dataPage)) return joinedValues(dataPage as Uint8Array[], memory);
  return fixedValues(new Uint8Array(dataPage.buffer, dataPage.byteOffset, dataPage.byteLength), count, width!, memory);
}

function fixedValues(bytes: Uint8Array, count: number, width: number, memory: Holding): Values {
  if (width < 0 || count * width > bytes.length) throw new Error('a page is too short');
  return { stored: described(count, memory.place(bytes), width, memory), isAscii: false };
}

function prefixedValues(bytes: Uint8Array, count: number, memory: Holding): Values {
  const [text, spans] = [memory.place(bytes), memory.allocate(8 * count)];
  if (!kernel.listPrefixed(text, text + bytes.length, count, spans)) throw new Error('a page is too short');
  return { stored: described(count, spans, 0, memory), isAscii: isAscii(bytes) };
}

function joinedValues(values: Uint8Array[], memory: Holding): Values {
  const bytes = Buffer.concat(values);
  const spans = integersAt(memory.allocate(8 * values.length), 2 * values.length);
  values.reduce((start, { length }, index) => {
    spans[2 * index] = start;
    spans[2 * index + 1] = length;
    return start + length;
  }, memory.place(bytes));
  return { stored: described(values.length, spans.byteOffset, 0, memory), isAscii: isAscii(bytes) };
}

function described(count: number, start: number, width: number, memory: Holding): number {
  return writeStruct(StoredValuesStruct, memory.allocate(StoredValuesStruct.bytes), { count, start, width });
}
