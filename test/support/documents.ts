// Generated CSV and JSONL with the columns a, b and c, and what the reference parsers make of such text.
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import ndjson from 'ndjson';
import { listOf, textOf } from './generators.js';

const PLAIN = ['x', 'y', '7', 'é', '語', '😀', 'a run of plain text'];
const lineEnd = fc.constantFrom('\n', '\r\n');

const csvCell = fc.oneof(
  textOf(PLAIN, 6),
  textOf([...PLAIN, '"'], 4).map((text) => `x${text}`),
  textOf([...PLAIN, '""', ',', '\n', '\r\n', ' ', '\nx,y,7\n'], 12).map((text) => `"${text}"`),
);
const csvRow = fc.tuple(csvCell, csvCell, csvCell, lineEnd).map(([a, b, c, end]) => `${a},${b},${c}${end}`);
const CSV_HEAD = 'a,b,c\nx,y,z\n';

const space = fc.constantFrom('', '', ' ', '\t ');
const ESCAPES = ['\\"', '\\\\', '\\n', '\\/', '\\u00e9', '\\ud83d\\ude00', '{', ']', ',', '\\"a\\":1'];
const jsonText = textOf([...PLAIN, ...ESCAPES], 10).map((text) => `"${text}"`);
const scalar = fc.oneof(jsonText, fc.integer().map(String), fc.constantFrom('true', 'false', 'null', '0.5'));
const decoy = fc.oneof(
  fc.json({ maxDepth: 3 }),
  scalar.map((value) => `[{"a":${value}},{"c":{"d":1e3}}]`),
);
const member = (name, value) =>
  fc.tuple(space, space, value).map(([x, y, text]) => `${x}"${name}"${y}:${x}${text}${y}`);
const jsonRow = fc
  .tuple(
    member('a', scalar),
    member('b', scalar),
    member(
      'c',
      scalar.map((value) => `{"a":0,"d":${value}}`),
    ),
    member('aa', decoy),
    member('z', decoy),
  )
  .chain((members) => fc.tuple(fc.shuffledSubarray(members), lineEnd))
  .map(([members, end]) => `{${members}}${end}`);
const JSON_HEAD = '{"a":"x","b":"y","c":{"d":"z"}}\n'.repeat(2);

/** Equal rows with their number, in order of first appearance. */
function tally(rows) {
  const counts = new Map();
  for (const row of rows) {
    const key = JSON.stringify(
      row.map((cell) => (typeof cell === 'object' && cell ? JSON.stringify(cell) : String(cell ?? '')).normalize()),
    );
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return [...counts];
}

/** The same form, from kagg's count by all three columns. */
export const tallyOfResult = (rows) =>
  rows.map(Object.values).map((cells) => [tally([cells.slice(0, 3)])[0][0], Number(cells[3])]);

function csvTally(text) {
  const options = { relax_quotes: true, relax_column_count: true, trim: true, record_delimiter: ['\r\n', '\n', '\r'] };
  const rows = parse(text, options).filter((cells) => cells.some((cell) => cell !== '') && cells.join() !== 'a,b,c');
  const trimmed = rows.map((cells) => (cells.slice(3).every((cell) => cell === '') ? cells.slice(0, 3) : cells));
  return tally(trimmed);
}

/** A record a line. Objects that share a line are records too, so a line ends wherever one is complete. */
function asLines(text) {
  let [lines, pending] = ['', ''];
  for (const piece of text.split(/(?<=\})(?=\s*\{)/)) {
    pending += piece;
    try {
      JSON.parse(pending);
    } catch {
      continue;
    }
    lines += `${pending.replace(/[\r\n]/g, ' ')}\n`;
    pending = '';
  }
  return lines + pending;
}

async function jsonTally(text) {
  const records = [];
  for await (const record of ndjson.parse().end(asLines(String(text)))) records.push(record);
  return tally(records.map(({ a, b, c }) => [a, b, c?.d]));
}

export const FORMATS = [
  { from: 'csv', head: CSV_HEAD, row: csvRow, key: 'a,b,c', oracle: csvTally },
  { from: 'jsonl', head: JSON_HEAD, row: jsonRow, key: 'a,b,c.d', oracle: jsonTally },
].map((format) => ({ ...format, body: (most) => listOf(format.row, 1, most).map((rows) => rows.join('')) }));
