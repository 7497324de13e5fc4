import { describe, expect, test } from 'vitest';
import { output, prints, refusesCommand, refusesData } from '../support/command.js';
import { write } from '../support/folder.js';
import { rowsOf } from '../support/library.js';
import { shown, workbookOf } from '../support/workbook.js';

/** How each of a column's cells reads. */
async function textsOf(cells, options) {
  const files = write(
    'in.xlsx',
    await workbookOf({ S: [['row', 'cell'], ...cells.map((cell, row) => [`r${row}`, cell])] }, options),
  );
  const rows = await rowsOf({ aggregates: 'count()', key: 'row,cell', files, headerRows: 1, onNotice() {} });
  return rows.map(({ cell }) => String(cell));
}

describe('a cell of a workbook', () => {
  test('has the 15 digits that a sheet shows', async () => {
    const stored = [0.1 + 0.2, '1.1000000000000001', '1E-7', '1.2345678901234567E+20'].map((text) => [
      '',
      `<x:v>${text}</x:v>`,
    ]);
    expect(await textsOf(stored)).toEqual(['0.3', '1.1', '0.0000001', '123456789012346000000']);
  });

  test.each([
    [14, 45351, '2024-02-29'],
    [14, 15, '1900-01-15'],
    [22, 45351, '2024-02-29T00:00:00'],
    ['[$-409]d\\-mmm\\-yy;@', 45351.4166666666, '2024-02-29T10:00:00'],
    ['mmmm', 45351, '2024-02-29'],
    ['h:mm AM/PM', 0.75, '18:00:00'],
    ['[h]:mm:ss', 1.25, '30:00:00'],
    ['mm:ss.0', 1.5 / 86400, '00:00:01.500'],
    ['0.0 "days";[Red]-0.0', 2.5, '2.5'],
    ['0.00E+00', 45351, '45351'],
    ['General\\ \\m', 3, '3'],
  ])('in the format %s, holding %s, is %s', async (format, number, text) => {
    expect(await textsOf([shown(0, number)], { formats: [format] })).toEqual([text]);
  });

  test('may count days from 1904', async () => {
    expect(await textsOf([shown(0, 1)], { formats: [14], settings: '<workbookPr date1904="1"/>' })).toEqual([
      '1904-01-02',
    ]);
  });

  test('may be text in runs, a truth value, an error, or a formula that was never worked out', async () => {
    const cells = [
      ' 😀, "a"\n_x000D_',
      ['t="inlineStr"', '<x:is><x:r><x:t>東</x:t></x:r><x:r><x:t>京</x:t></x:r><x:rPh><x:t>とう</x:t></x:rPh></x:is>'],
      ['t="b"', '<x:v>1</x:v>'],
      ['t="e"', '<x:f>1/0</x:f><x:v>#DIV/0!</x:v>'],
      ['', '<x:f>1+1</x:f><x:v>2</x:v>'],
      ['', '<x:f>A1</x:f><x:v/>'],
    ];
    expect(await textsOf(cells)).toEqual([' 😀, "a"\n\r', '東京', 'true', '#DIV/0!', '2', '=A1']);
  });
});

describe('a workbook', async () => {
  const table = [['Sales in May'], [], ['shop', 'sold'], ['a', 1.234], ['b', 7], ['Total', 8.234]];
  const book = { 'in.xlsx': await workbookOf({ Empty: [], May: table, Lists: [['x'], [1]] }, { hidden: ['Lists'] }) };
  const two = { 'in.xlsx': await workbookOf({ One: [['v'], [1]], Two: [['v'], [2]] }) };
  const texts = [
    ['v', 'w'],
    ['1.200', '3,50'],
    ['950', '4,25'],
    [2.5, '1,75'],
  ];
  const mixed = { 'in.xlsx': await workbookOf({ S: texts }) };
  const german = {
    'in.xlsx': await workbookOf({
      S: [
        ['n', 't'],
        [1.234, '5,25'],
        [7, '1,5'],
      ],
    }),
  };

  refusesData('has totals refused at their row', 'kagg sum -v sold in.xlsx', book, 'in.xlsx:6', '--total-rows');
  prints(
    'has titles passed over',
    'cat in.xlsx | kagg sum -v sold --footer 1',
    book,
    'sum_sold\n8.234\n',
    /1 title row/,
  );
  refusesCommand('has no sheet guessed', 'kagg sum -v v in.xlsx', two, 'One, Two', '--sheet');
  prints(
    'has its sheet named or numbered',
    'for s in two 1; do kagg sum -v v --sheet $s in.xlsx; done',
    two,
    'sum_v\n2\nsum_v\n1\n',
  );
  prints('keeps its numbers beside texts with commas', 'kagg sum -v n in.xlsx', german, 'sum_n\n8.234\n');
  prints(
    'keeps them under --decimal too',
    'kagg sum -v n,t --decimal comma in.xlsx',
    german,
    'sum_n,sum_t\n8.234,6.75\n',
  );
  refusesData('takes no mark for its texts from its numbers', 'kagg sum -v v in.xlsx', mixed, 'reads two ways');
  prints('has it settled by a flag', 'kagg sum -v v --decimal comma in.xlsx', mixed, 'sum_v\n2152.5\n');
  refusesData('is refused when cut', 'head -c -30 in.xlsx | kagg count', two, 'cut off');
  refusesData('is not any file of that name', 'kagg count in.xlsx', { 'in.xlsx': 'a\n1\n' }, 'not an xlsx');
});

describe('a result as a workbook', () => {
  const rows = 'k,v\n007,1.5\n=1+1,9007199254740993\n"<\x1b_x0041_\r\n",0.1\n';

  prints(
    'reads back as it was',
    'kagg sum -k k -v v -o out.xlsx && kagg sum -k k -v sum_v --raw --no-output-header out.xlsx',
    rows,
    rows.slice(4),
    /1 number as text/,
  );

  test('has numbers as numbers, text as text, and the same bytes anywhere', () => {
    const command = 'kagg sum -k k -v v --decimals 2 -q --to xlsx < in.csv';
    const xml = output(
      `${command} > a; TZ=Asia/Tokyo ${command} | cmp - a && unzip -p a 'xl/worksheets/*' xl/styles.xml`,
      { 'in.csv': rows },
    );
    expect(xml).toContain('<c r="A2" t="inlineStr"><is><t>007</t></is></c><c r="B2" s="2"><v>1.50</v></c>');
    expect(xml).toContain('formatCode="0.00"');
  });

  test('shows the last zero of a cell that is given as written', () => {
    const command = 'kagg last -v version -o a.xlsx && unzip -p a.xlsx xl/styles.xml';
    expect(output(command, 'version\n3.9\n3.10\n')).toContain('formatCode="0.00"');
  });

  test('keeps the keys of whole rows apart', () => {
    const xml = output("kagg top -k k -v v -o a.xlsx && unzip -p a.xlsx 'xl/worksheets/*'", 'k,v\n3.1,1\n3.10,2\n');
    expect(xml).toContain('<is><t>3.10</t></is></c><c r="B3"><v>2</v>');
  });

  prints('keeps cents past 15 digits', 'kagg sum -o a.xlsx', 'v\n12345678901234.56\n', '', /1 number as text/);

  refusesData(
    'has no more rows than a sheet',
    '(echo k; seq 1048576) | kagg count -k k -o out.xlsx',
    '',
    '1,048,577 rows',
  );
  refusesData('has no longer text than a cell', 'kagg count -k k -o out.xlsx', `k\n${'x'.repeat(32_768)}\n`, '32,767');
});

describe('merged cells', async () => {
  const rows = [
    ['year', 'shop', 'item', 'price', 'postage'],
    [2023, 'a, "b"', 'x', 1, 7],
    [null, null, 'y', 20],
    [null, 'c', 'z', 300, 9],
    [2024, 'c', 'x', 4000, 5],
  ];
  const book = { 'in.xlsx': await workbookOf({ S: rows }, { merges: ['B2:B3', 'A2:A4', 'E2:E3'] }) };
  prints(
    'name each of their rows, and an amount counts once',
    'kagg sum -k year,shop -v price,postage in.xlsx',
    book,
    'year,shop,sum_price,sum_postage\n2023,"a, ""b""",21,7\n2023,c,300,9\n2024,c,4000,5\n',
  );
  prints('repeat a number that picks rows', "kagg sum -v price -w '$5 = 7' in.xlsx", book, 'sum_price\n21\n');
  prints(
    'count an amount once where it is tested too',
    "kagg sum -v postage -w 'postage > 5' in.xlsx",
    book,
    'sum_postage\n16\n',
  );
  prints(
    'count an amount once however it is written',
    "kagg 'sum(fee), sum(duration(took))' --no-output-header in.xlsx",
    {
      'in.xlsx': await workbookOf(
        { S: [['k', 'fee', 'took'], ['a', '$10.00', '8:00:00'], ['b']] },
        { merges: ['B2:B3', 'C2:C3'] },
      ),
    },
    '10,28800\n',
  );

  const heading = [
    ['shop', 'sales'],
    [null, 'net', 'tax'],
    ['a', 1, 2],
    ['b', 3, 4],
  ];
  prints(
    'leave a header of two rows as it is',
    'kagg count -k shop --header-rows 2 in.xlsx',
    { 'in.xlsx': await workbookOf({ S: heading }, { merges: ['A1:A2', 'B1:C1'] }) },
    'shop,count\na,1\nb,1\n',
  );
});

prints(
  'a long id in a cell of a number is rounded, with a notice',
  'kagg count -k id in.xlsx',
  { 'in.xlsx': await workbookOf({ S: [['id'], [1234567890123456], [1234567890123450]] }) },
  'id,count\n1234567890123460,1\n1234567890123450,1\n',
  /1 whole number is rounded/,
);

prints(
  'a boolean equals the TRUE that a sheet shows',
  `kagg 'sum(v) as s' -k 'v > 1 as big' -o out.xlsx && kagg 'sum(s)' -w "big = 'TRUE'" out.xlsx`,
  'v\n1\n2\n4\n',
  'sum_s\n6\n',
);

describe('what only a workbook shows', () => {
  const sumOf = async (rows, options) => {
    const files = write('in.xlsx', await workbookOf({ S: [['k', 'v', 'w'], ...rows] }));
    return String((await rowsOf({ aggregates: 'sum(v) as s', files, onNotice() {}, ...options }))[0].s);
  };

  test('a stored fraction is no evidence of how its texts are written', async () => {
    const rows = [
      ['a', '1.200 €', 1.5],
      ['b', '950 €', 2.25],
    ];
    await expect(sumOf(rows)).rejects.toThrow('reads two ways');
    expect(await sumOf(rows, { decimal: 'comma' })).toBe('2150');
  });

  test('a last SUBTOTAL is a total, whatever a filter has made of it', async () => {
    const rows = [
      ['a', 10],
      ['b', 20],
      ['a', 35],
      [null, ['', '<x:f>SUBTOTAL(9,B2:B4)</x:f><x:v>45</x:v>']],
    ];
    await expect(sumOf(rows)).rejects.toThrow('its formula');
    expect(await sumOf(rows, { totalRows: 'drop' })).toBe('65');
    expect(await sumOf(rows, { totalRows: 'keep' })).toBe('110');
  });
});
