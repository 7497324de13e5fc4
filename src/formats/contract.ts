// What the engine knows of an input format. It opens an input as a head, on the main thread; binds the head into an
// `Input` and cuts that into splits, which are plain data; and has any thread or Spark task read a split as batches.
import type { Batch } from '../columns/batch.js';
import type { ColumnExpr } from '../columns/input-expr.js';
import type { Column, Schema } from '../columns/schema.js';
import type { Texts } from '../columns/texts/texts.js';
import type { DateOrder } from '../scalars/date-text.js';
import type { MarkRule } from '../scalars/number-text.js';
import type { ReadingRules } from '../scalars/reading-rules.js';
import type { ByteSource } from '../storage/sources/byte-source.js';
import type { OpenInput } from '../storage/sources/open.js';
import type { Findings } from './findings.js';
import type { Ledger } from './ledger.js';
import type { InputOptions } from './options.js';
import type { QueryText } from './tabular/mentions.js';
import type { Body, Grain, Split, Splits } from './splits.js';

export interface Format<Own extends Layout = Layout> {
  /** What messages call it. */
  title: string;
  /** In lower case, with no dot. */
  extensions: readonly string[];
  /** The options that only this format takes. Giving one chooses it, unless `--from` or the extension says otherwise. */
  ownOptions?: readonly (keyof InputOptions)[];
  /** Whether a result from it prints as JSON lines by default, and not as CSV. */
  printsJson?: boolean;
  /** Whether it is a table as people lay one out, in which rows of totals are looked for. */
  findsTotals?: boolean;

  /** Whether an input whose name says nothing looks like this format. */
  detect?(input: OpenInput, context: Context): boolean;
  open(input: OpenInput, context: Context): Head<Own> | Promise<Head<Own>>;
  /** For an input that is all in its head: the layout under which it may be read end to end with others that have it. */
  joinsAs?(input: OpenInput, context: Context): Own | undefined;
  /** What `open` put in place of the stored input, for a process that has only the layout. */
  unpack?(stored: OpenInput, layout: Own): Promise<OpenInput>;
  /** Cuts an input's body, or a stretch of it. The cuts depend on the input and the flags, never on the machine. */
  split(body: Body, grain: Grain): Splits;
  /** For a format in which only the split before can say where a split's rows start. */
  chain?(first: Seam): Chain;
  reader(input: Input<Own>, setting: ReaderSetting): SplitReader | Promise<SplitReader>;
  /** How an input is read, in a few short facts. */
  describe(layout: Own): string[];
  /** Refuses or notes what only the whole of an input can show. */
  review?(findings: Findings, layout: Own, input: Pick<OpenInput, 'name' | 'head'>, context: Context): void;
}

/** What a run tells a format when it opens an input. */
export interface Context {
  options: InputOptions;
  /** The query's expressions as typed, which may show that the user knows a name. `readRecords` has none. */
  query?: QueryText;
  /** The run's first input and its first line, once that is open. An input that starts alike is likely to be alike. */
  first?: { name: string; line: string };
  /** For a lookup table: `--decimal` and `--dates` are meant for the input, and yield to what its own cells show. */
  prefersEvidence?: boolean;
  /** The positions of a sheet's columns whose decimal mark its text cannot show. */
  doubtfulColumns?: number[];
  /** The positions of those that have booleans, which its text spells as JSON does. */
  booleanColumns?: number[];
  /** How many columns the rows fill, where that is known of them all. */
  usedWidth?: number;
  notify: (notice: string) => void;
}

/** What the head settles about an input, as data that survives JSON. Each format adds its own members. */
export interface Layout {
  /** The name, in the registry, of the format that reads it. */
  format: string;
  /** The line of the first row, for a format with a chain. */
  line?: number;
}

/** An open input's schema, and what else its start shows. */
export interface Head<Own extends Layout = Layout> extends Schema {
  /** What the readers get their bytes from. A format may put another in place of the one that it was given. */
  readonly input: OpenInput;
  readonly layout: Own;
  readonly body: Body;
  /** Whether there is neither a header nor a record. */
  readonly isEmpty: boolean;
  /** How else the input could be read, if that would likely do away with a refusal. */
  readonly otherReading?: string;
  hasCell(column: Column, text: string): boolean;
  /** Hands the column's first cells to `answer`. It is called within `withScratch`. */
  sample<T>(column: Column, answer: (cells: Texts) => T): T;
  /** Refuses the guesses that could change this query's answer. It comes before `bind`. Rows that are only shown have no `use`. */
  vouch?(readings: readonly ColumnExpr[], use?: QueryUse): void;
  /** Finds the columns that a query reads, and settles how their numbers and dates are written. */
  bind(readings: readonly ColumnExpr[]): Input<Own>;
  free(): void;
}

/** What a bound query does with an input, beyond the columns that it reads. It is plain data. */
export interface QueryUse {
  /** The columns that it groups by or tests. */
  selecting: ColumnExpr[];
  /** Whether a row matters even if it has nothing in the columns that are read. */
  countsRows: boolean;
  skipsBadRows: boolean;
  /** The input that the query was bound to, its columns, and whether a later input shows those to be its header. */
  first?: { name: string; names: readonly string[]; isEchoed: boolean };
}

/** Where a column of the query is in one input, and how its cells read there. */
export interface ColumnBinding {
  /** Its `columnKey`. */
  key: string;
  name: string;
  index: number;
  mark: MarkRule;
  /** What settled the mark. */
  markReason?: string;
  /** Whether it has only cells like `52.520`, in a comma-separated file. No other input can make thousands of those. */
  keepsPoint?: boolean;
  /** Whether its file is comma-separated. It then takes a decimal comma only from another such file. */
  isAmongCommas?: boolean;
  borrowsComma?: ReadingRules['borrowsComma'];
  /** Whether neither the head nor the query shows its kind, and so whether `NA` is missing or a value. */
  doubtsMarkers?: boolean;
  order?: DateOrder;
  /** Whether it is read as numbers or as dates, though most of its first cells are not. */
  isOfOtherKind?: boolean;
  /** If it is read only as a list of objects: the members at which the paths into them start. */
  elementMembers?: string[];
  /** Whether it is stored as numbers or dates, which follow no convention of writing. */
  isBinary?: boolean;
}

/** All that a thread needs to read rows from one input. */
export interface Input<Own extends Layout = Layout> {
  name: string;
  layout: Own;
  columns: ColumnBinding[];
  /** The columns that its folders give it. Its format knows nothing of them. */
  folderColumns?: (ColumnBinding & { cell: string })[];
  /** From `--na`. */
  markers?: string[];
}

export interface ReaderSetting {
  source: ByteSource;
  /** Takes the bad rows, and whatever else is found. */
  ledger: Ledger;
  /** The input's first position. */
  base: number;
  /** How many positions a batch owns, at least, for each of its rows or bytes. */
  stride: number;
  /** The most rows that a batch should have, where the format is free to choose. */
  batchRows?: number;
  /** The `shared` of the input's chain. */
  chain?: SharedArrayBuffer;
}

/** One thread's reading of one input. It is given splits in rising order, though not all of them. */
export interface SplitReader {
  open(split: Split): Promise<OpenSplit>;
  /** With a chain: where the split's first row is likely to start, for a task that cannot wait to be told. */
  guess?(split: Split): Promise<number | undefined>;
  free(): void;
}

export interface OpenSplit {
  /** Each lasts until the next is asked for. In an open schema, the `record` leaf gives each row as a JSON object. */
  batches: AsyncIterable<Batch> | Iterable<Batch>;
  /** What it covers, as in "row group 3". A split that lies past the end of a stream covers nothing. */
  label?: string;
  /** Whether the input ends in it or before it. It matters only where the number of splits is unknown. */
  isFinal?: boolean;
}

/** Where one split's rows end and the next one's start. After the input's end the offset is Infinity. */
export interface Seam {
  offset: number;
  line: number;
}

/** What the readers of one input share, to tell each other the seams. */
export interface Chain {
  readonly shared: SharedArrayBuffer;
  /** The seam after the last split that was opened. */
  readonly last: Seam;
  /** Releases every reader that waits. */
  abandon(): void;
}
