// Custom states as bytes. Most are a few numbers each, and those go as one array of doubles, which is many times quicker.

/** States that are all numbers, all arrays of so many numbers, or all objects with numbers under these names. */
interface Packed {
  shape: 'number' | number | string[];
  numbers: Float64Array;
  /** The indexes of the keys that have no state. */
  absent: number[];
}

const MOST_MEMBERS = 16;

/** It is loaded only by a run that has custom states. */
const v8 = (): typeof import('node:v8') => process.getBuiltinModule('node:v8');

export function packStates(states: readonly unknown[]): Buffer {
  const shape = shapeOf(states.find((state) => state !== undefined));
  return v8().serialize((shape !== undefined && packed(states, shape)) || states);
}

export function unpackStates(bytes: Uint8Array): unknown[] {
  const contents = v8().deserialize(bytes) as unknown[] | Packed;
  if (Array.isArray(contents)) return contents;
  const { shape, numbers, absent } = contents;
  const width = widthOf(shape);
  const states = new Array<unknown>(numbers.length / width);
  for (let index = 0; index < states.length; index++) states[index] = stateAt(numbers, index * width, shape);
  for (const index of absent) states[index] = undefined;
  return states;
}

function shapeOf(state: unknown): Packed['shape'] | undefined {
  if (typeof state === 'number') return 'number';
  const shape = Array.isArray(state) ? state.length : isPlainObject(state) ? Object.keys(state) : 0;
  const isFit = widthOf(shape) > 0 && widthOf(shape) <= MOST_MEMBERS && !Object.hasOwn(state as object, '__proto__');
  return isFit ? shape : undefined;
}

function widthOf(shape: Packed['shape']): number {
  return shape === 'number' ? 1 : typeof shape === 'number' ? shape : shape.length;
}

function isPlainObject(state: unknown): state is Record<string, unknown> {
  return typeof state === 'object' && state !== null && Object.getPrototypeOf(state) === Object.prototype;
}

/** Nothing, if some state is not of this shape. */
function packed(states: readonly unknown[], shape: Packed['shape']): Packed | undefined {
  const width = widthOf(shape);
  const numbers = new Float64Array(states.length * width);
  const absent: number[] = [];
  for (let index = 0; index < states.length; index++) {
    if (states[index] === undefined) absent.push(index);
    else if (!put(states[index], shape, numbers, index * width)) return undefined;
  }
  return { shape, numbers, absent };
}

function put(state: unknown, shape: Packed['shape'], numbers: Float64Array, at: number): boolean {
  if (shape === 'number') return putNumber(state, numbers, at);
  if (typeof shape === 'number') {
    if (!Array.isArray(state) || state.length !== shape || Object.keys(state).length !== shape) return false;
    for (let i = 0; i < shape; i++) if (!putNumber(state[i], numbers, at + i)) return false;
    return true;
  }
  if (!isPlainObject(state)) return false;
  let count = 0;
  for (const name in state) if (name !== shape[count] || !putNumber(state[name], numbers, at + count++)) return false;
  return count === shape.length;
}

function putNumber(value: unknown, numbers: Float64Array, at: number): boolean {
  if (typeof value === 'number') numbers[at] = value;
  return typeof value === 'number';
}

function stateAt(numbers: Float64Array, at: number, shape: Packed['shape']): unknown {
  if (shape === 'number') return numbers[at];
  if (typeof shape === 'number') {
    const array = new Array<number>(shape);
    for (let i = 0; i < shape; i++) array[i] = numbers[at + i];
    return array;
  }
  const object: Record<string, number> = {};
  for (let i = 0; i < shape.length; i++) object[shape[i]] = numbers[at + i];
  return object;
}
