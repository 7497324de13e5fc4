import { BUILT_INS, SHARE } from '../aggregates/registry.js';
import { FUNCTIONS } from '../query/functions/registry.js';
import { WINDOWS } from '../query/result/windows.js';

export const SUMMARY = 'kagg aggregates CSV, JSONL, logs, workbooks and Parquet by key, exactly.';

export const EXAMPLES = `Examples:
  kagg max --key name --value score grades.csv
  kagg count,sum --key user --value amount --where "value>100" transactions.csv
  kagg 'sum(price*qty) as revenue' -k 'region, month(date) as month' orders.csv
  kagg 'sum(qty) as n, n / lag(n), cumsum(n)' -k 'day(date)' --fill orders.csv
  kagg count -k 'tags[]' --sort -count --limit 10 posts.jsonl.gz
  cat access.jsonl | kagg p50,p99 -k req.path -v ms --sort -p99_ms`;

export const COMMANDS = `Commands:
  kagg AGGREGATES [options] [FILE...]   no FILE, or -, reads standard input
  kagg top|bottom [-n N] [FILE...]      each key's highest or lowest rows
  kagg describe [FILE...]               what each column holds
  kagg merge STATE...                   finish states from --save-state
  kagg verify NAME --aggregator FILE    test a custom aggregate on your data
  kagg completion bash|zsh|fish         a completion script for your shell
  kagg help aggregates|functions        what a query can use`;

export const SHORT_HELP = `${SUMMARY}\n\n${EXAMPLES}\n\n${COMMANDS}\n\nkagg --help lists the options.\n`;

export interface Entry {
  usage: string;
  help: string;
}

/** The entries of the registries, for the help and for the reference in docs/. */
export function topics(): Record<'aggregates' | 'functions', Entry[]> {
  const aggregates = new Map([...BUILT_INS.values(), SHARE, ...WINDOWS.values()].map((entry) => [entry.usage, entry]));
  return { aggregates: [...aggregates.values()], functions: [...FUNCTIONS.values()] };
}

const NOTES = {
  aggregates: `A bare name applies to each --value column: kagg min,max -v x,y
A call takes its own condition and name: sum(x where x > 0) as gains
Calls combine by arithmetic: sum(a)/sum(b). Missing values are skipped.`,
  functions: `Operators: + - * / % ^   = != < <= > >=   and or not
  in (…)   between … and …   ~ 'regex'   is [not] missing
Text goes in '…' or "…", and a column name with odd characters in \`…\`.
$3 is the third column. tags[], items[].price and split(x, ';') give a row
for each element.`,
};

const INDENT = 26;

export function topicHelp(topic: keyof typeof NOTES): string {
  const margin = `\n${' '.repeat(INDENT)}`;
  const lines = topics()[topic].map(({ usage, help }) => {
    const term = usage.length + 4 <= INDENT ? `  ${usage}`.padEnd(INDENT) : `  ${usage}${margin}`;
    return term + help.match(/\S.{0,52}(?=\s|$)/g)!.join(margin);
  });
  return `${lines.join('\n')}\n\n${NOTES[topic]}\n`;
}
