// Files that have been joined, or that change their ways past the head.
import { describe, expect, test } from 'vitest';
import { outcomeOf } from '../support/library.js';
import { workbookOf } from '../support/workbook.js';

/** More than the head holds. */
const many = (row) => `${row}\n`.repeat(1_100_000 / row.length);
const quietly = (text, options) => outcomeOf(text, { onNotice() {}, ...options });

describe('a later header', () => {
  test.each([
    ['in another order', 'v,k,id', { skipBad: true }],
    ['with a column more', 'id,k,v,w', { skipBad: true }],
    ['with a column less', 'id,v', { ragged: true }],
    ['with a new first column', 'n,id,k,v', {}],
  ])('%s is refused', async (_, header, options) => {
    const text = `id,k,v\n${many('7,a,1')}${header}\n1,a,7\n`;
    expect(await quietly(text, { aggregates: 'sum(v)', ...options })).toMatch(/header's names.*files that were joined/);
  });

  test.each([
    ['id,k,v', '7,a,1', 'v,k,id'],
    ['id,k,v', '7,a,1', 'id,v,k'],
    ['k,id,v', 'a,7,1', '"V","K","ID"\r'],
    ['k,id,v', 'a, 7, 1', 'id,   k,   v'],
    ['k,id,v,', 'a,7,1,', 'v,id,k,'],
    ['k,名前,値', 'a,b,1', '値,k,名前'],
    ['k,# of items', 'a,1', '# of items,k'],
    ['k,v,w', 'a,7,1', 'k,amount,w'],
    [',k,v', '0,a,1', ',v,k'],
    ['k,city,name', 'a,nantes,cid', 'name,k,city'],
  ])('after %j and rows like %j, %j is refused though the query could read it', async (header, row, later) => {
    const text = `${header}\n${many(row)}${later}\n${row}\n`;
    expect(await quietly(text, { aggregates: 'count()', where: "k = 'a'" })).toMatch(/header's names/);
  });

  test('is not seen in cells that only start as names do', async () => {
    const text = `name,kind,v\n${many('aaaaaaa,b,1')}vera,name,kinder\nkind,name,NA\nname,kind,5\n`;
    expect(await quietly(text, { aggregates: 'count()' })).toBe('100003');
  });

  test('is not seen among words that include the names', async () => {
    const text = `red,blue,green\n${many('red,red,tan')}blue,green,red\n`;
    expect(await quietly(text, { aggregates: 'count()', headerRows: 1 })).toBe('100001');
  });

  test.each([
    'red,blue,n\nred,blue,1\nred,blue\n',
    'red,blue,n\nred,blue,1\nblue,blue\n',
    'red,blue,green\nred,,green\nblue,green\n',
    '0,1,2\n5,6,7\n1,2\n',
  ])('is not seen in the short row of %j', async (text) => {
    expect(await quietly(text, { aggregates: 'count()', headerRows: 1, ragged: true })).toBe('2');
  });

  test('is refused if its second row may come with it, and the hint works', async () => {
    const text = `k,v\nname,kg\n${many('aaaaaaaaa,1')}k,v\nname,kg\nb,1\n`;
    const query = { aggregates: 'count()', key: 'k' };
    expect(await quietly(text, { ...query, headerRows: 2 })).toMatch(
      /rows that go with it.*in place of any --header-rows/,
    );
    expect(await quietly(text, { ...query, comment: ['name,kg'] })).toBe('aaaaaaaaa:100000 b:1');
  });

  test('is passed over if the head shows that it comes alone', async () => {
    const text = `k,v\nname,kg\nb,1\nk,v\n${many('aaaaaaaaa,1')}k,v\nb,1\n`;
    expect(await quietly(text, { aggregates: 'sum(v)', headerRows: 2 })).toBe('100002');
  });

  test('keeps --footer from being hinted for a total', async () => {
    const text = `k,v\n${many('aaaaaaaaa,1')}Total,100000\nk,v\na,1\na,2\nTotal,3\n`;
    expect(await quietly(text, { aggregates: 'sum(v)' })).toMatch(/looks like a total(?!.*--footer)/);
  });
});

describe('aligned text', () => {
  const query = { aggregates: 'count()', key: 'STATUS', from: 'aligned' };
  const [header, row] = ['NAME  CREATED      STATUS\n', 'p1    2 days ago   Up'];
  const wider = 'NAME        CREATED      STATUS\npod-long-1  2 days ago   Up\n';

  test.each([`${row}\n${row}\n`, many(row)])('that is cut by places is refused at other widths (%#)', async (rows) => {
    expect(await quietly(header + rows + wider, { ...query, skipBad: true })).toMatch('other widths');
  });

  test('of other widths still gives the columns before its first phrase', async () => {
    expect(await quietly(`${header}${row}\n${wider}`, { ...query, key: 'NAME' })).toBe('p1:1 pod-long-1:1');
  });

  test('may have a late row that a long word has pushed along', async () => {
    const text = `NAME  STATE  MS\n${many('web   up     1')}a-longername up     1\n`;
    expect(await quietly(text, { aggregates: 'count_distinct(STATE)', from: 'aligned' })).toBe('1');
  });

  test('may change its widths if words are its fields', async () => {
    expect(await quietly('NAME  STATUS\np1    Up\nNAME        STATUS\npod-long-1  Up\n', query)).toBe('Up:2');
  });

  test('is refused at a first empty cell past the head', async () => {
    const text = `NAME  CPU  MEM  CMD\n${many('web     5    1  init --quiet')}web          7  init --quiet\n`;
    expect(await quietly(text, { aggregates: 'sum(CPU)', from: 'aligned' })).toMatch('seems to be empty');
  });
});

describe('a log', () => {
  const entry = '1.1.1.1 - - [17/May/2015:10:05:03 +0000] "GET /a HTTP/1.1" 200 1 "-" "Moz"';

  test.each([
    ['logfmt', 'v=1 k=a', 'v', '1:2'],
    ['access', entry, 'ip', '1.1.1.1:2'],
    ['lines', 'a', 'line', 'a:2'],
  ])('read as %s loses a later byte order mark', async (from, line, key, counts) => {
    expect(await quietly(`${line}\n\ufeff${line}\n`, { aggregates: 'count()', key, from })).toBe(counts);
  });

  test.each([
    ['logfmt', 'k=a\n{"k":"a","url":"/x?y=2"}\n', 'is JSON'],
    ['logfmt', 'k=a v=1\n\0\0k=a v=1\n', 'NUL'],
    ['access', `${entry}\n${entry}${entry}\n`, 'not in the common or combined'],
    ['access', `${entry}\n${entry}x" [FBAN/FBIOS]"\n`, /^2$/],
  ])('read as %s refuses just a line that would pass for one record (%#)', async (from, text, reason) => {
    expect(await quietly(text, { aggregates: 'count()', from })).toMatch(reason);
  });
});

test('a note beside a late row of a sheet is in a column of its own', async () => {
  const rows = [['k', 'v'], ...Array(200).fill(['a', 1]), ['a', 1, '', 'checked']];
  expect(await quietly(await workbookOf({ S: rows }), { aggregates: 'sum(v), count(c4)' })).toBe('201:1');
});
