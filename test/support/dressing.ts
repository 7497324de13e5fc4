// Tables as people save them, each with the flags that tell the truth about it.
import fc from 'fast-check';
import { listOf } from './generators.js';

const NAMES = ['Region', 'Item', 'Day', 'Amount'];
const UNITS = ['', '', 'yyyy-mm-dd', 'EUR'];
const TITLES = [
  ['Sales by region'],
  ['Sales by region', ''],
  ['# exported at noon', '# by the office'],
  ['Report', 'Made on Monday', ''],
];

const row = fc.record({
  region: fc.constantFrom('North', 'South', 'Far East', 'Zürich'),
  item: fc.constantFrom('tea', 'rye bread', 'jam, plum', 'All Bran', 'x1'),
  day: fc.integer({ min: 10, max: 28 }).map((day) => `2024-03-${day}`),
  cents: fc.oneof(
    fc.integer({ min: 1, max: 999_999 }),
    fc.integer({ min: 1, max: 9000 }).map((whole) => whole * 100),
  ),
});

/** The rows of one file, and how it is saved where files may differ. */
export const part = fc.record({
  rows: listOf(row, 2, 9).map((rows) => rows.toSorted((a, b) => a.region.localeCompare(b.region))),
  delimiter: fc.constantFrom(',', ';', '\t', '|'),
  totals: fc.subarray(['first', 'groups', 'last'], { maxLength: 2 }),
  label: fc.constantFrom('Total', 'TOTAL:', 'Grand Total', 'Summe', ''),
});

/** What all of a run's files share, since a flag holds for all. */
export const dress = fc.record({
  top: fc.constantFrom('header', 'header', 'none', 'units', 'rule'),
  titles: fc.option(fc.constantFrom(...TITLES), { nil: [], freq: 2 }),
  mark: fc.constantFrom('point', 'comma'),
  hasThousands: fc.boolean(),
  hasNote: fc.boolean(),
});

export function saved({ rows, delimiter, totals, label }, { top, titles, mark, hasThousands, hasNote }) {
  const line = (cells) => cells.map((cell) => (cell.includes(delimiter) ? `"${cell}"` : cell)).join(delimiter);
  function amount(own) {
    const cents = own.reduce((sum, each) => sum + each.cents, 0);
    const [separator, point] = mark === 'point' ? [',', '.'] : ['.', ','];
    const whole = String(Math.floor(cents / 100)).replace(/\B(?=(\d{3})+$)/g, hasThousands ? separator : '');
    return cents % 100 === 0 ? whole : `${whole}${point}${String(cents % 100).padStart(2, '0')}`;
  }
  const totalAt = (place, name, own) => (totals.includes(place) ? [[name, '', '', amount(own)]] : []);
  const body = rows.flatMap((each, index) => {
    const group = rows.filter(({ region }) => region === each.region);
    const endsGroup = rows[index + 1]?.region !== each.region;
    return [
      [each.region, each.item, each.day, amount([each])],
      ...(endsGroup ? totalAt('groups', `${each.region} Total`, group) : []),
    ];
  });
  const heads = { header: [NAMES], none: [], units: [NAMES, UNITS], rule: [NAMES, NAMES.map(() => '-----')] }[top];
  const note = hasNote ? [['Source: our own books', '', '', '']] : [];
  const table = [...heads, ...totalAt('first', label, rows), ...body, ...totalAt('last', label, rows), ...note];
  return `${[...titles, ...table.map(line)].join('\n')}\n`;
}

/** The flags that a user who knows the files could add, as a hint would spell each and as options. */
export function truths({ top, titles, mark, hasNote }) {
  return [
    top === 'none'
      ? ['--no-header', { header: false }]
      : [`--header-rows ${top === 'units' ? 2 : 1}`, { headerRows: top === 'units' ? 2 : 1 }],
    [`--skip ${titles.length} `, { skip: titles.length }],
    ...(titles[0]?.startsWith('#') ? [["--comment '#'", { comment: '#' }]] : []),
    [`--decimal ${mark}`, { decimal: mark }],
    ['--total-rows drop', { totalRows: 'drop' }],
    ...(hasNote ? [['--footer 1', { footer: 1 }]] : []),
  ];
}
