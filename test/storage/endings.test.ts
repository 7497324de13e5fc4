import { existsSync, readdirSync, readlinkSync, statSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { lines, prints, refusesCommand, refusesData, run, start } from '../support/command.js';
import { list, pathOf, read, write } from '../support/folder.js';

const FILES = { 'in.csv': 'k,v\na,1\n' };
const SUM = 'kagg sum -k k -v v';
const MANY_KEYS = `k,v\n${lines(30_000, (i) => `key${i},${i}`)}`;

prints(
  'chooses the format of -o by its extension',
  `for f in o.tsv o.jsonl; do ${SUM} -o $f in.csv; done; cat o.tsv o.jsonl`,
  FILES,
  'k\tsum_v\na\t1\n{"k":"a","sum_v":1}\n',
);
refusesCommand('never writes over an input', `${SUM} -o in.csv in.csv`, FILES, 'input');
refusesCommand(
  'never writes over an input under another name',
  `ln -s in.csv twin.csv; ${SUM} -o twin.csv < in.csv`,
  FILES,
  'input',
);
refusesCommand('never writes rejects over an input', `${SUM} --rejects in.csv in.csv`, FILES, 'input');
refusesData('refuses -o in a missing folder', `${SUM} -o nowhere/o.csv in.csv`, FILES, 'nowhere/o.csv');
prints('ends quietly when the pipe closes', `${SUM} in.csv | head -1`, { 'in.csv': MANY_KEYS }, 'k,sum_v\n');

test.each([
  ['bad data', `echo b,what >> in.csv; ${SUM} -o out.csv in.csv`],
  ['a write that fails half-way', `trap '' XFSZ; ulimit -f 16; ${SUM} -o out.csv in.csv`],
  ['a spill that fails', `trap '' XFSZ; ulimit -f 16; ${SUM} --memory 256K -o out.csv in.csv`],
])('leaves an existing -o whole, and nothing else, after %s', (_, command) => {
  const { status, stderr } = run(command, { 'in.csv': MANY_KEYS, 'out.csv': 'old\n' });
  expect(status, stderr).toBe(1);
  expect([read('out.csv'), list(), list('tmp')]).toEqual(['old\n', ['in.csv', 'out.csv', 'tmp'], []]);
});

describe.runIf(existsSync('/dev/full'))('a full disk', () => {
  for (const target of ['> /dev/full', '-o /dev/full', '--save-state /dev/full'])
    refusesData(`is reported for ${target}`, `${SUM} in.csv ${target}`, FILES, 'no space');
});

test.each(['SIGINT', 'SIGTERM'])('leaves an existing -o whole, and no spilled file, after %s', async (signal) => {
  write('out.csv', 'old\n');
  const { child, ended } = start(['sum', '-k', 'k', '-v', 'v', '--memory', '1M', '-o', 'out.csv']);
  child.stdin.write(`k,v\n${lines(80_000, (i) => `${String(i).padStart(60, 'k')},1`)}`);
  const spillFiles = () =>
    readdirSync(`/proc/${child.pid}/fd`)
      .map((fd) => `/proc/${child.pid}/fd/${fd}`)
      .filter((link) => readlinkSync(link).startsWith(pathOf('tmp/')));
  await vi.waitFor(() => expect(statSync(spillFiles()[0]).mode & 0o777).toBe(0o600), 30_000);
  child.kill(signal);
  expect(await ended).toEqual({ status: null, signal, stdout: '', stderr: '' });
  expect([read('out.csv'), list(), list('tmp')]).toEqual(['old\n', ['out.csv', 'tmp'], []]);
});

/** Its backreference leaves it to V8. */
const SLOW_REGEX = String.raw`^(a+)+\1\$`;

test.each([
  ['a backtracking regex', `kagg count -w "k ~ '${SLOW_REGEX}'" slow.csv -o out.csv`],
  ['a backtracking regex in the result', `kagg count -k k --having "k ~ '${SLOW_REGEX}'" slow.csv -o out.csv`],
  ['a named pipe that nobody writes', 'kagg count pipe -o out.csv'],
  ['a named pipe that nobody reads', 'kagg count in.csv -o out.csv --rejects pipe'],
  ['a reader that has stalled', `${SUM} in.csv --rejects bad.jsonl 1<>pipe`],
])('a signal ends a run that is held by %s, and nothing is left', (_, command) => {
  const files = { 'in.csv': MANY_KEYS, 'slow.csv': `k\n${'a'.repeat(60)}!\n` };
  const timed = command.replace('kagg', 'timeout --preserve-status -k 20 0.7 "$NODE" "$KAGG"');
  expect(run(`mkfifo pipe; ${timed}`, files).status).toBe(143);
  expect([list(), list('tmp')]).toEqual([['in.csv', 'pipe', 'slow.csv', 'tmp'], []]);
});
