import { Option, type Command } from 'commander';
import { WRITER_NAMES, type WriterName } from '../formats/writers.js';
import type { Request } from '../runtime/request.js';
import { CHOICES } from '../formats/options.js';
import {
  condition,
  delimiter,
  escape,
  interval,
  joined,
  list,
  quote,
  repeated,
  single,
  size,
  wholeNumber,
} from './arguments.js';

export interface OutputOptions {
  to?: WriterName;
  output?: string;
  decimals?: number;
  chart?: boolean;
  outputHeader?: boolean;
  raw?: boolean;
  quiet?: boolean;
}

/** What commander makes of the options below. */
export interface Options extends Omit<Request, 'aggregates' | 'files' | 'top'>, OutputOptions {
  rows?: number;
  explain?: boolean;
  state?: string;
  /** In milliseconds. */
  every?: number;
  spark?: string;
  sparkConf?: string[];
}

type Parser = (text: string, earlier: never) => unknown;
/** The flags, the help, and how the value is read or which values there are. */
type Definition = [string, string, (Parser | readonly string[])?];

const MANY = Number.MAX_SAFE_INTEGER;

const GROUPS: Record<string, Definition[]> = {
  Query: [
    ['-n, --rows <N>', 'how many rows to keep for each key (default: 1)', wholeNumber(1, 2 ** 30)],
    ['-k, --key <LIST>', 'columns or expressions to group by', repeated],
    ['-v, --value <LIST>', 'columns, ranges (a:c), patterns (q*) or expressions', repeated],
    ['-w, --where <COND>', 'aggregate only the rows that match', repeated],
    ['--keep-empty', 'keep the keys that have no matching row'],
    ['--drop-empty', 'drop them even if --where tests only value'],
    ['--lookup <FILE>', "add a table's columns to each row", repeated],
    ['--on <LIST>', 'the columns that match it: name, or mine=theirs', repeated],
    ['--unpivot <NAME>', 'a row for each --value column, named under NAME', single],
    ['-i, --ignore-case', 'match keys and text in any letter case'],
    ['--aggregator <FILE>', 'an ES module of custom aggregates', single],
    ['--tz <ZONE>', 'the zone in which to label timestamps'],
  ],
  Input: [
    ['--from <FORMAT>', 'the format', CHOICES.from],
    ['-d, --delimiter <CHAR>', 'the field separator', delimiter],
    ['--no-header', 'the first row is data; columns are c1, c2…'],
    ['--header-rows <N>', 'the header takes N rows, with its names in the first', wholeNumber(1, 50)],
    ['--columns <LIST>', 'names for the columns', list],
    ['--skip <N>', 'lines to pass over above the header', wholeNumber(0, MANY)],
    ['--footer <N>', 'lines to drop from the end', wholeNumber(0, MANY)],
    ['--total-rows <WHAT>', 'leave out or read rows that are totals', CHOICES.totalRows],
    ['--comment <PREFIX>', 'pass over lines that start so', repeated],
    ['--quote <CHAR|none>', 'the quote character', quote],
    ['--escape <CHAR>', 'what escapes a quote, as \\ may', escape],
    ['--ragged', 'pad rows that have too few fields'],
    ['--records <PATH>', 'read the array at this path of a JSON object', single],
    ['--sheet <NAME>', 'the sheet of a workbook', single],
    ['--pattern <REGEX>', 'read lines, with a column for each named group', single],
    ['--encoding <NAME>', 'the encoding, if not UTF-8'],
    ['--decimal <MARK>', 'the decimal mark', CHOICES.decimal],
    ['--dates <ORDER>', 'day, month or year first', CHOICES.dates],
    ['--na <LIST>', 'the markers that mean missing', list],
    ['--skip-bad', 'leave out bad rows, and say how many'],
    ['--rejects <FILE>', 'as --skip-bad, and write them to FILE'],
  ],
  Result: [
    ['--having <COND>', 'keep the groups whose outputs match', condition],
    ['--sort <LIST>', 'outputs to sort by; -name is descending', joined],
    ['--limit <N>', 'print at most N rows', wholeNumber(0, MANY)],
    ['--fill', 'add the periods or bins that have no rows'],
    ['--pivot <KEY>', "turn a key's values into columns", single],
    ['--totals', 'add subtotals and a grand total'],
  ],
  Output: [
    ['--to <FORMAT>', 'the format', WRITER_NAMES],
    ['-o, --output <FILE>', 'write to FILE, in the format of its extension'],
    ['--decimals <N>', 'print N decimal places', wholeNumber(0, 200)],
    ['--chart', 'draw the table with a bar for each row'],
    ['--no-output-header', 'leave out the header'],
    ['--raw', 'do not guard text that a spreadsheet would run'],
    ['-q, --quiet', 'print no notices'],
  ],
  Engine: [
    ['-p, --partitions <N>', 'cut each file into N partitions', wholeNumber(1, 1_000_000)],
    ['-j, --threads <N>', 'use at most N threads (default: one a core)', wholeNumber(1, 256)],
    ['--memory <SIZE>', 'spill states past this (default: half of memory)', size],
    ['--every <TIME>', 'print the result so far at this interval, such as 2s', interval],
    ['--explain', 'show the partitions, their combiners and the merge'],
    ['--save-state <FILE>', 'save the combiners for kagg merge; print nothing'],
    ['--state <FILE>', 'keep a running result, adding the files that are new'],
    ['--spark <MASTER>', 'run on Apache Spark'],
    ['--spark-conf <K=V>', 'a setting for Spark', repeated],
  ],
};

/** Adds the options that are chosen by their group's name or their own, less those in `except`. */
export function addOptions(command: Command, chosen: readonly string[], except: readonly string[] = []): Command {
  for (const [group, definitions] of Object.entries(GROUPS)) {
    for (const [flags, help, reader] of definitions) {
      const option = new Option(flags, help).helpGroup(`${group}:`);
      if (!(chosen.includes(group) || chosen.includes(option.long!)) || except.includes(option.long!)) continue;
      if (typeof reader === 'function') option.argParser(reader as (text: string, earlier: unknown) => unknown);
      else if (reader) option.choices(reader);
      command.addOption(option);
    }
  }
  return command;
}
