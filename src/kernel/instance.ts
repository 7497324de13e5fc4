// This thread's one instance of the kernel. Addresses are plain numbers; the memory stops short of 2 GiB.
import { canonical } from '../base/text.js';
import { FIELD_BREAK, ORDERED_MARK, type Kernel, type TextForm } from './bindings.generated.js';
import { kernelModule } from './module.js';
import { characterIn, isOrderedMark } from './text-forms.js';

const memory = new WebAssembly.Memory({ initial: 16, maximum: 32_767, shared: true });
const imports = { env: { memory }, host: { canonicalKey, characterInForm } };
export const kernel = new WebAssembly.Instance(kernelModule, imports).exports as unknown as Kernel;

let buffer = memory.buffer;
let wholeMemory = Buffer.from(buffer);
let pages = 0;

/** Asking the memory itself for its buffer is a slow call. */
function currentBuffer(): ArrayBufferLike {
  if (pages !== kernel.memoryPages()) {
    pages = kernel.memoryPages();
    buffer = memory.buffer;
    wholeMemory = Buffer.from(buffer);
  }
  return buffer;
}

/** All of the kernel's memory. A view stays valid when the memory grows, but does not grow with it. */
export function heap(): Buffer {
  currentBuffer();
  return wholeMemory;
}

/** For a copy that only saves time: whether it is small, or half of the memory would still be left for what is needed. */
export function canSpare(size: number): boolean {
  return size < 2 ** 23 || heap().length + size < 2 ** 30;
}

export function integersAt(address: number, length: number): Int32Array {
  return new Int32Array(currentBuffer(), address, length);
}

export function doublesAt(address: number, length: number): Float64Array {
  return new Float64Array(currentBuffer(), address, length);
}

export function bytesAt(address: number, length: number): Buffer {
  return Buffer.from(currentBuffer(), address, length);
}

/** No other shared memory ever holds a column. A small array is given a buffer, slowly, only when it is asked for one. */
export function isInKernel(array: ArrayBufferView): boolean {
  return array.byteOffset > 0 && array.buffer instanceof SharedArrayBuffer;
}

/** Cuts joined fields at their breaks. */
export function fieldsOf(joined: Buffer): string[] {
  const fields: string[] = [];
  for (let start = 0; start <= joined.length;) {
    const found = joined.indexOf(FIELD_BREAK, start);
    const end = found < 0 ? joined.length : found;
    fields.push(joined.toString('utf8', start, end));
    start = end + 1;
  }
  return fields;
}

/** The answer to the last `canonicalKey`: a span, and then its bytes. */
let answer = 0;

/** See assembly/keys/host.ts. */
function canonicalKey(start: number, length: number, foldsCase: number): number {
  const fields = fieldsOf(bytesAt(start, length));
  const forms = fields.map((field) => canonical(field, foldsCase !== 0));
  if (forms.every((form, index) => form === fields[index])) return 0;

  if (answer !== 0) kernel.release(answer);
  answer = kernel.allocate(8 + forms.reduce((size, form) => size + Buffer.byteLength(form) + 1, 0));
  const bytes = heap();
  let end = answer + 8;
  for (const form of forms) {
    end += bytes.write(form, end, form.length * 3);
    bytes[end++] = FIELD_BREAK;
  }
  integersAt(answer, 2).set([answer + 8, end - 1 - (answer + 8)]);
  return answer;
}

/** See assembly/text/host.ts. */
function characterInForm(form: TextForm, codePoint: number, out: number): number {
  const text = characterIn(form, codePoint) ?? '';
  return text && Buffer.byteLength(text) < 8
    ? heap().write(text, out, 7) + (isOrderedMark(text) ? ORDERED_MARK : 0)
    : 0;
}
