import type { DateOrder } from '../scalars/date-text.js';
import type { DecimalMark } from '../scalars/number-parts.js';
import type { SourceOptions } from '../storage/sources/options.js';
import { FORMAT_NAMES, type FormatName } from './registry.js';

/** How inputs are read. Whatever is left out is settled by each input's head. */
export interface InputOptions extends SourceOptions {
  from?: FormatName;
  delimiter?: string;
  /** false if the first row is data. */
  header?: boolean;
  /** How many rows the header takes. Its names are in the first. */
  headerRows?: number;
  columns?: string[];
  /** Lines to pass over at the start. */
  skip?: number;
  comment?: string | string[];
  /** The quote character, or `none`. */
  quote?: string;
  /** The character that makes plain text of a quote or a delimiter. */
  escape?: string;
  totalRows?: 'drop' | 'keep';
  ragged?: boolean;
  records?: string;
  /** The name, or the position from 1, of a workbook's sheet. */
  sheet?: string;
  /** A regular expression whose named groups are the columns of each line. */
  pattern?: string;
  decimal?: DecimalMark;
  dates?: DateOrder;
  /** The markers that mean missing. */
  na?: string[];
}

/** The values of the options that take one of a few words. */
export const CHOICES = {
  from: FORMAT_NAMES,
  totalRows: ['drop', 'keep'],
  decimal: ['point', 'comma'],
  dates: ['dmy', 'mdy', 'ymd'],
} satisfies { [Name in keyof InputOptions]: InputOptions[Name][] };

/** What `quote` may be: an ASCII punctuation mark, or `none`. */
export const QUOTE = /^(none|[!-/:-@[-`{-~])$/;
/** What `escape` may be. */
export const ESCAPE = /^[!-/:-@[-`{-~]$/;
