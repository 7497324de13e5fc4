// Whatever their type and encoding, a page's values become spans of their plain bytes in the kernel's memory.
import type { DataPageHeader, ParquetType, SchemaElement } from 'hyparquet';
import { copyInto } from '../../base/arrays.js';
import { bytesAt, kernel } from '../../kernel/instance.js';
import type { Library } from './library.js';
import { readerOf, type Page } from './pages.js';

export interface Values {
  spans: Int32Array;
  /** Which of them each of the page's values is, if they are not simply in order. */
  codes?: Uint32Array;
  /** The memory that they own. */
  address?: number;
}

/** The address of an entry that is no value. The kernel reads a little on either side of any cell. */
export const NO_VALUE = kernel.allocate(64) + 32;

const WIDTHS: Partial<Record<ParquetType, number>> = { BOOLEAN: 1, INT32: 4, FLOAT: 4, INT64: 8, DOUBLE: 8, INT96: 12 };
const LENGTH_BYTES = 4;

export function valuesOf(
  page: Page,
  count: number,
  element: SchemaElement,
  library: Library,
  dictionary?: Values,
): Values {
  const { encoding, values } = page;
  const isBoolean = element.type === 'BOOLEAN';
  const width = element.type === 'FIXED_LEN_BYTE_ARRAY' ? element.type_length : WIDTHS[element.type!];
  if (count === 0) return { spans: new Int32Array(0) };
  if (encoding === 'PLAIN' && !isBoolean)
    return width ? fixedValues(values, count, width) : prefixedValues(values, count);
  if (encoding.endsWith('_DICTIONARY')) {
    const codes = new Uint32Array(count);
    if (values[0] > 0)
      library.readRleBitPackedHybrid(readerOf(values.subarray(1)), values[0], codes, values.length - 1);
    return { spans: dictionary!.spans, codes };
  }
  if (encoding === 'RLE' && isBoolean) {
    const codes = new Uint32Array(count);
    library.readRleBitPackedHybrid(readerOf(values), 1, codes);
    return { ...fixedValues(Uint8Array.of(0, 1), 2, 1), codes };
  }

  // With no path it looks for no levels, which have been taken off.
  const decoder = { type: element.type, element, schemaPath: [] } as unknown as Parameters<Library['readDataPage']>[2];
  const { dataPage } = library.readDataPage(values, { num_values: count, encoding } as DataPageHeader, decoder);
  if (isBoolean) return fixedValues(Uint8Array.from(dataPage as boolean[], Number), count, 1);
  if (Array.isArray(dataPage)) return joinedValues(dataPage as Uint8Array[]);
  return fixedValues(new Uint8Array(dataPage.buffer, dataPage.byteOffset, dataPage.byteLength), count, width!);
}

function fixedValues(bytes: Uint8Array, count: number, width: number): Values {
  if (width < 0 || count * width > bytes.length) throw new Error('a page is too short');
  const address = placed(bytes);
  const spans = new Int32Array(2 * count);
  for (let index = 0; index < count; index++) {
    spans[2 * index] = address + index * width;
    spans[2 * index + 1] = width;
  }
  return { spans, address };
}

function prefixedValues(bytes: Uint8Array, count: number): Values {
  const { view } = readerOf(bytes);
  const address = placed(bytes);
  const spans = new Int32Array(2 * count);
  let at = 0;
  for (let index = 0; index < count; index++) {
    const length = view.getUint32(at, true);
    spans[2 * index] = address + at + LENGTH_BYTES;
    spans[2 * index + 1] = length;
    at += LENGTH_BYTES + length;
  }
  if (at > bytes.length) throw new Error('a page is too short');
  return { spans, address };
}

function joinedValues(values: Uint8Array[]): Values {
  const address = placed(Buffer.concat(values));
  const spans = new Int32Array(2 * values.length);
  values.reduce((start, { length }, index) => {
    spans[2 * index] = start;
    spans[2 * index + 1] = length;
    return start + length;
  }, address);
  return { spans, address };
}

function placed(bytes: Uint8Array): number {
  const address = kernel.allocate(bytes.length);
  copyInto(bytesAt(address, bytes.length), bytes);
  return address;
}
