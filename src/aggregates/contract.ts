// Spark's combiner contract, over columns: one object holds the combiners of all keys, by dense key id.
import type { ValueType, Vector } from '../columns/vector.js';
import type { Decimal } from '../scalars/decimal.js';
import type { WireReader, WireWriter } from '../columns/wire.js';

/** The rows of one batch that a state is to take. States that take the same rows are handed the same object. */
export interface Feed {
  /** The key id of each row of the batch. */
  ids: Int32Array;
  /** The rows to take, which must rise. Conditions and missing values have been applied. */
  rows: Int32Array;
  /** Row `r` stands at `position + r` in the input, after all rows that the state has had. */
  position: number;
  /** If given, it stands at `position + offsets[r]`, and other feeds may have had later rows. */
  offsets?: Float64Array;
}

/** Built-in states merge in any order: one that needs the input's order keeps positions. */
export interface State<Summary = unknown> {
  /** Creates empty combiners up to this many keys. */
  grow(keyCount: number): void;
  /** Merges values. */
  add(feed: Feed, args: readonly Vector[]): void;
  /** Writes these keys' combiners as docs/state-format.md specifies. */
  save(ids: Int32Array, out: WireWriter): void;
  /** Merges the combiners that `save` wrote into these keys, which may repeat. Positions move on by `shift`. */
  merge(ids: Int32Array, input: WireReader, shift: number): void;
  /** What the aggregates that share this state finish from. */
  read(ids: Int32Array): Summary;
  /** An estimate of the memory in use. */
  readonly bytes: number;
  /** It keeps every value, so holding on to it saves nothing. */
  readonly onlyLists?: boolean;
  /** For a state that looks up each value of its one argument: their number over all keys, without repeats and with. */
  readonly valueCounts?: { distinct: number; all: number };
  /** One key's combiner for `--explain`, where its summary would not show it. */
  show?(id: number): string;
  /** Gives back kernel memory. */
  free?(): void;
}

/** A state that an aggregate needs. Equal needs on equal arguments are one state. */
export interface Need<Summary> {
  /** Names the state and its settings in saved files. */
  family: string;
  /** Which of the call's arguments the state is handed. */
  args: number[];
  /** Which of them must not be missing for a row to count. */
  present: number[];
  create(): State<Summary>;
  /** An index into `args`. The state keeps the arguments from there on as one text of joined fields, and takes them so too. */
  joinsFrom?: number;
  /** How many times its own size a key's state takes while it is finished and printed, if more than once. */
  swelling?: number;
  /** The aggregate to suggest when one key's state outgrows memory. */
  approximation?: string;
}

/** Some keys of a table, to be finished. */
export interface Groups {
  ids: Int32Array;
  states: readonly State[];
}

export type Reader<Summary> = (groups: Groups) => Summary;

/** One use of an aggregate in a query. */
export interface CallSite {
  types: readonly ValueType[];
  constants: readonly Decimal[];
  ignoresCase: boolean;
  need: <Summary>(need: Need<Summary>) => Reader<Summary>;
}

/**
 * How an argument is read: as a `number`; as `any` cell, as written; as a `picked` one, which the aggregate gives
 * back; as `ordered` by its kind; as a JavaScript value (`native`); or as a constant `fraction` from 0 to 1.
 */
export type Parameter = 'number' | 'any' | 'picked' | 'ordered' | 'native' | 'fraction';

export interface Aggregate {
  /** How it is called, as in `quantile(x, q)`. */
  usage: string;
  help: string;
  parameters: readonly Parameter[];
  /** A `count` is a number that `--decimals` leaves whole; `argument` is the first argument's type. */
  returns: 'number' | 'count' | 'argument' | 'list' | 'custom';
  /** Asks for its states, and says how to finish them. */
  bind(call: CallSite): Reader<Vector>;
}
