import { execFileSync } from 'node:child_process';
import { readLines } from './lines.js';

const MEMBER_VALUES = `sed 's/"[^"]*"://g' | tr -d '{} \\t'`;

/** For each output format, the filter that leaves its rows as cells between commas. */
const CELLS = {
  csv: 'tail -n +2',
  tsv: `tail -n +2 | tr '\\t' ,`,
  jsonl: MEMBER_VALUES,
  json: `sed '1d; $d; s/,$//' | ${MEMBER_VALUES}`,
  markdown: `tail -n +3 | sed 's/^| //; s/ |$//; s/ | /,/g'`,
  table: `tail -n +3 | tr -s ' ' , | sed 's/,$//'`,
};

/** The filter that leaves the named columns of a CSV answer, in this order. */
function picking(path, names) {
  const [header] = readLines(path);
  const fields = names.map((name) => `$${header.split(',').indexOf(name) + 1}`);
  return `awk -F , -v OFS=, '{ print ${fields.join(', ')} }'`;
}

/**
 * Writes an answer's rows without the header or quotes, in byte order unless their order is part of the answer, and
 * gives the new file's path. No key in the datasets holds a comma, quote or line break, so two right answers then
 * line up row for row. sort(1) keeps ten million rows out of the JavaScript heap.
 */
export function answerRows(path, { format = 'csv', columns, isOrdered } = {}) {
  const rows = `${path}.rows`;
  const filters = [CELLS[format], `tr -d '"'`, columns && picking(path, columns), !isOrdered && 'sort -S 1G'];
  execFileSync('sh', ['-c', `(${filters.filter(Boolean).join(' | ')}) < "$0" > "$1"`, path, rows], {
    env: { ...process.env, LC_ALL: 'C' },
  });
  return rows;
}
