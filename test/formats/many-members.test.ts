import { expect, test, vi } from 'vitest';
import { JsonScanner } from '../../src/formats/json/scanner.js';
import { lines } from '../support/command.js';
import { write } from '../support/folder.js';
import { rowsOf } from '../support/library.js';

test.each([
  ['numbers', () => 1, 20],
  ['strings', (i) => `x${i}`, 600],
])('members named by ids, which hold %s, are not each scanned for how dates are written', async (_, valueOf, most) => {
  const record = (i) => JSON.stringify({ at: '03/04/2024', until: '25/04/2024', [`id${i}`]: valueOf(i) });
  const files = write('in.jsonl', lines(4000, record));
  const scan = vi.spyOn(JsonScanner.prototype, 'scan');
  const rows = await rowsOf({ files, key: 'month(at) as month', aggregates: 'count()', threads: 1 });
  const scans = scan.mock.calls.length;
  scan.mockRestore();
  expect(rows).toEqual([{ month: '2024-04', count: 4000 }]);
  expect(scans).toBeLessThan(most);
});
