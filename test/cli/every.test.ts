import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setImmediate, setTimeout } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Frames } from '../../src/cli/frames.js';
import { combine, release } from '../../src/runtime/reading/combine.js';
import { Result } from '../../src/runtime/finishing/result.js';
import { openChunks } from '../../src/storage/sources/open.js';
import { prints, refusesCommand, refusesData } from '../support/command.js';
import { FORMATS, tallyOfResult } from '../support/documents.js';
import { sample } from '../support/generators.js';
import { kernelBlocks } from '../support/kernel-memory.js';

const screen = vi.hoisted(() => []);
vi.mock('../../src/cli/terminal.js', () => ({ writeOut: (text) => screen.push(text) }));
vi.mock('../../src/storage/descriptors.js', async (original) => ({ ...(await original()), isTerminal: () => true }));

/** Starts kagg on an open pipe. `shows` waits until the latest result is this one. */
function watching(...args) {
  const child = spawn(process.execPath, ['bin/kagg.js', ...args, '--every', '30ms']);
  onTestFinished(() => void child.kill());
  let printed = '';
  child.stdout.on('data', (text) => (printed += text));
  const results = () => printed.split('\n\n').map((result) => result.trimEnd());
  const shows = (result) => vi.waitFor(() => expect(results().at(-1)).toBe(result), { timeout: 30_000 });
  return { child, shows, results, ended: once(child, 'close') };
}

test('prints each result whole while the pipe is open, and takes a row only when it is whole', async () => {
  const { child, shows, results, ended } = watching('sum,median', '-k', 'k', '-v', 'v');
  child.stdin.write('k,v\na,1\n"b\n');
  await shows('k,sum_v,median_v\na,1,1');
  child.stdin.write('c",2\na,3\na,10');
  await shows('k,sum_v,median_v\na,4,2\n"b\nc",2,2');
  child.stdin.end('0');
  expect(await ended).toEqual([0, null]);
  expect(results().at(-1)).toBe('k,sum_v,median_v\na,104,3\n"b\nc",2,2');
});

test('waits for a row after a header that came alone', async () => {
  const { child, shows } = watching('max(day)');
  child.stdin.write('day\r\n');
  await setTimeout(600);
  child.stdin.write('2024-01-05\r\n');
  await shows('max_day\n2024-01-05');
});

test('waits for a member that no record has had yet', async () => {
  const { child, shows } = watching('count(ms)');
  child.stdin.write('{"event":"start"}\n');
  await shows('{"count_ms":0}');
  child.stdin.write('{"ms":5}\n');
  await shows('{"count_ms":1}');
});

test('has the members of a first record that came alone', async () => {
  const { child, shows } = watching('sum', '-k', 'k');
  child.stdin.write('{"k":"a","v":9}\n');
  await shows('{"k":"a","sum_v":9}');
});

test('prints a last result at Ctrl-C, and ends by that signal', async () => {
  const child = spawn(process.execPath, ['bin/kagg.js', 'count', '-k', 'k', '--every', '1h']);
  let printed = '';
  child.stdout.on('data', (text) => (printed += text));
  // More than a pipe holds, so that kagg is reading once this is written, and less than fills its head.
  await new Promise((resolve) => child.stdin.write(`k,v\na,1\n${'\n'.repeat(900_000)}`, resolve));
  child.kill('SIGINT');
  expect(await once(child, 'close')).toEqual([null, 'SIGINT']);
  expect(printed).toBe('k,count\na,1\n');
});

prints('gives the plain result last', 'kagg sum -v v --every 1h', 'v\n1\n2\n', 'sum_v\n3\n');
refusesData(
  'refuses a late bad row by its line',
  "(printf 'v\\n1\\n'; sleep 1; printf '2\\nx\\n') | kagg sum -v v --every 20ms -o out.csv",
  '',
  'stdin:4',
);
refusesCommand('cannot save a state', 'kagg count --every 1s --save-state s', 'v\n1\n', '--save-state');
refusesCommand('needs a time', 'kagg count --every soon', 'v\n1\n', 'such as 0.5s');

test('redraws a terminal in place, within its height, and prints the last result whole', () => {
  const frames = new Frames();
  for (const [count, isLast] of [
    [2, false],
    [500, false],
    [500, true],
  ]) {
    frames.add('row\n'.repeat(count));
    frames.show(isLast);
  }
  const height = screen[1].split('\n').length - 1;
  const [linesErased, drawn] = [(text) => text.split('\x1b[A').length - 1, (text) => text.split('\x1b[2K').at(-1)];
  expect(screen.map(linesErased)).toEqual([0, 2, height]);
  expect(screen[1]).toContain(`… ${501 - height} more lines`);
  expect(drawn(screen[2])).toBe('row\n'.repeat(500));
});

test.each(FORMATS)('reads $from in any chunks, and holds no more memory for each result', async (format) => {
  const body = Buffer.from(sample(format.row, 150).join(''));
  const blocks = [];
  let soFar;
  const finish = async (combined) => {
    const rows = [];
    for await (const batch of (await Result.of(combined)).batches()) rows.push(...batch);
    await release(combined);
    return rows.map((row) => row.map(({ text }) => text));
  };
  async function* chunks() {
    yield Buffer.from(format.head);
    while (!soFar) await setImmediate();
    for (let at = 0; at < body.length; at += 1 + (at % 37)) yield body.subarray(at, at + 1 + (at % 37));
    for (let round = 0; round < 5; round++) {
      yield body;
      await finish(await soFar(false));
      blocks.push(kernelBlocks());
    }
  }
  const request = { aggregates: 'count()', key: [format.key], from: format.from, files: [], threads: 1 };
  const headWait = () => setImmediate();
  const overrides = { open: () => openChunks('pipe', chunks(), { headWait }), watch: (given) => (soFar = given) };
  const rows = await finish(await combine(request, { notify: () => undefined }, overrides));
  expect(tallyOfResult(rows)).toEqual(await format.oracle(format.head + String(body).repeat(6)));
  expect(blocks.at(-1)).toBe(blocks[1]);
});
