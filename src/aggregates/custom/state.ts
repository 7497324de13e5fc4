import { toDoubles } from '../../columns/numbers/doubles.js';
import { CellType, Texts } from '../../columns/texts/texts.js';
import { asTexts, type Vector } from '../../columns/vector.js';
import { Decimal } from '../../scalars/decimal.js';
import { dataError, messageOf } from '../../base/errors.js';
import type { WireReader, WireWriter } from '../../columns/wire.js';
import type { Aggregate, Feed, State } from '../contract.js';
import { CombinerFailure, Combiners, type Combiner } from './combiner.js';
import { packStates, unpackStates } from './packing.js';

export function customAggregate(name: string, combiner: Combiner): Aggregate {
  return {
    usage: `${name}(x…)`,
    help: 'a custom aggregate',
    parameters: ['native'],
    returns: 'custom',
    bind({ need, types }) {
      const args = types.map((_, index) => index);
      const present = args.length === 1 ? args : [];
      return need({ family: `custom ${name}`, args, present, create: () => new CustomState(name, combiner) });
    },
  };
}

/** What a custom aggregate is handed for each row: the value, or an array for a tuple of several. */
function nativeValues(args: readonly Vector[]): (row: number) => unknown {
  const members = args.map((vector): ((row: number) => unknown) => {
    if (vector.type === 'number') {
      const doubles = toDoubles(vector);
      return (row) => (Number.isNaN(doubles[row]) ? null : doubles[row]);
    }
    const texts = asTexts(vector);
    const { codes, values } = texts.coded();
    return (row) => {
      const [text, type] = [values[codes[row]], texts.typeAt(row)];
      if (text === '') return null;
      return type === CellType.Json ? (JSON.parse(text) as unknown) : type === CellType.Number ? Number(text) : text;
    };
  });
  return members.length === 1 ? members[0] : (row) => members.map((member) => member(row));
}

/** The size of all states is judged by so many, and an object takes about this much more than it packs to. */
const SAMPLED = 128;
const STATE_OVERHEAD = 48;

class CustomState implements State<Texts> {
  private readonly combiners: Combiners;
  private work = 0;
  /** The keys of the last rows, among which are likely to be those with the most rows. */
  private busy: number[] = [];
  private measured = { work: 0, bytes: 0 };

  constructor(
    private readonly name: string,
    combiner: Combiner,
  ) {
    this.combiners = new Combiners(combiner);
  }

  /** Serialising is the only way to size plain data, so it is done only each time the work has doubled. */
  get bytes(): number {
    if (this.work > 2 * this.measured.work) {
      this.measured = { work: this.work, bytes: this.measure() };
    }
    return this.measured.bytes;
  }

  grow(keyCount: number): void {
    while (this.combiners.states.length < keyCount) this.combiners.states.push(undefined);
  }

  add({ ids, rows }: Feed, args: readonly Vector[]): void {
    const valueAt = nativeValues(args);
    let i = 0;
    try {
      for (; i < rows.length; i++) this.combiners.mergeValue(ids[rows[i]], valueAt(rows[i]));
    } catch (error) {
      throw this.located(error, ids[rows[i]], rows[i]);
    }
    this.work += rows.length;
    this.busy = Array.from(rows.subarray(-SAMPLED), (row) => ids[row]);
  }

  save(ids: Int32Array, out: WireWriter): void {
    out.array(this.serialized(this.combiners.statesOf(ids)));
  }

  merge(ids: Int32Array, input: WireReader): void {
    const bytes = input.bytes();
    const others = unpackStates(bytes);
    this.eachKey(ids, (id, index) => this.combiners.mergeCombiner(id, others[index]));
    this.work += bytes.length;
    this.busy = Array.from(ids.subarray(0, SAMPLED));
  }

  read(ids: Int32Array): Texts {
    const texts: string[] = [];
    const types = new Uint8Array(ids.length);
    this.eachKey(ids, (id, index) => ([texts[index], types[index]] = answerOf(this.combiners.finish(id))));
    return Texts.of(texts, types);
  }

  show(id: number): string {
    return plainJson(this.combiners.states[id] ?? null);
  }

  private measure(): number {
    const { states } = this.combiners;
    const step = Math.ceil(states.length / SAMPLED);
    const busy = new Set(this.busy);
    const spaced = Array.from({ length: states.length / (step || 1) }, (_, index) => index * step);
    const sizeOf = (ids: number[]): number => this.serialized(this.combiners.statesOf(ids)).length;
    return (
      2 * (sizeOf([...busy]) + step * sizeOf(spaced.filter((id) => !busy.has(id)))) + states.length * STATE_OVERHEAD
    );
  }

  private eachKey(ids: Int32Array, step: (id: number, index: number) => unknown): void {
    let index = 0;
    try {
      for (; index < ids.length; index++) step(ids[index], index);
    } catch (error) {
      throw this.located(error, ids[index]);
    }
  }

  private located(error: unknown, id: number, row?: number): unknown {
    return error instanceof CombinerFailure ? Object.assign(error, { aggregate: this.name, id, row }) : error;
  }

  private serialized(states: unknown[]): Buffer {
    try {
      refuseGetters(states.find((state) => state !== undefined));
      return packStates(states);
    } catch (error) {
      throw dataError({ reason: `aggregate "${this.name}": its state is not plain data: ${messageOf(error)}` });
    }
  }
}

/** A copy of an instance has lost its class, and what a getter gave would be undefined in silence. */
function refuseGetters(state: unknown): void {
  const type = (Object(state) as object).constructor;
  if (typeof type !== 'function' || !String(type).startsWith('class')) return;
  const getter = Object.entries(Object.getOwnPropertyDescriptors(type.prototype)).find(([, member]) => 'get' in member);
  if (getter) throw new Error(`a copy of a ${type.name} would lose its "${getter[0]}"`);
}

function answerOf(answer: unknown): [string, number] {
  try {
    if (answer instanceof Promise) throw new Error('it returned a promise; it must return the answer');
    if (typeof answer === 'function' || typeof answer === 'symbol') throw new Error(`it returned a ${typeof answer}`);
    return cellOf(answer);
  } catch (error) {
    throw new CombinerFailure('finish', error);
  }
}

/** An answer's text and type. A number that is not finite has no digits, and is empty as it is in JSON. */
function cellOf(answer: unknown): [string, number] {
  if (typeof answer === 'string') return [answer, CellType.Text];
  if (typeof answer === 'bigint') return [answer.toString(), CellType.Number];
  if (typeof answer === 'number') return [Number.isFinite(answer) ? digitsOf(answer) : '', CellType.Number];
  if (answer instanceof Date) return [answer.toISOString(), CellType.Text];
  return answer === null || answer === undefined ? ['', CellType.Null] : [plainJson(answer), CellType.Json];
}

function digitsOf(value: number): string {
  const text = String(value);
  return text.includes('e') ? Decimal.of(value).toString() : text;
}

/** JSON, with a Set as an array, a Map as an object and a BigInt as its digits in a string. */
export function plainJson(value: unknown): string {
  return JSON.stringify(value, (_, member: unknown) => {
    if (member instanceof Set) return [...(member as Set<unknown>)];
    if (member instanceof Map) return Object.fromEntries(member as Map<string, unknown>);
    return typeof member === 'bigint' ? member.toString() : member;
  });
}
