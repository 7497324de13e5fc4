import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { lines, output, refusesData, run } from '../support/command.js';
import { pathOf, write } from '../support/folder.js';

const QUERY = 'max -k name -v score "$FIXTURES/grades.csv"';

/** A copy of the built command, and the path of its cache of machine code. */
function installCopy() {
  for (const folder of ['bin', 'dist/lib']) cpSync(folder, pathOf(`copy/${folder}`), { recursive: true });
  const name = readdirSync('dist/lib').find((file) => /^kernel.*cache$/.test(file));
  return pathOf(`copy/dist/lib/${name}`);
}

test("restores the kernel's machine code, unless Node has options", () => {
  installCopy();
  write('ask.cjs', "console.log(Boolean(require('./copy/dist/lib/machine-code.cjs').restoredKernel()))");
  expect(output('NODE_OPTIONS= "$NODE" ask.cjs')).toBe('true\n');
  expect(output('NODE_OPTIONS=--no-warnings "$NODE" ask.cjs')).toBe('false\n');
});

test('starts from the bytecode that the build cached', () => {
  installCopy();
  write('ask.cjs', "console.log(require('./copy/dist/lib/launcher.cjs').script.cachedDataRejected)");
  expect(output('NODE_OPTIONS= "$NODE" ask.cjs')).toBe('false\n');
});

test.each([
  ['is absent', (path) => rmSync(path)],
  ['is for another processor', (path) => writeFileSync(path, readFileSync(path).fill(0xff, 12, 16))],
  ['is cut short', (path) => writeFileSync(path, readFileSync(path).subarray(0, 200_000))],
])('compiles the kernel if its cache %s', (_, spoil) => {
  spoil(installCopy());
  expect(output(`"$NODE" copy/bin/kagg.js ${QUERY}`)).toBe(output(`kagg ${QUERY}`));
});

test('ends as usual whether or not the worker that a large file starts early is wanted', () => {
  write('in.csv', `k,note\n${lines(20_000, (i) => `${i % 2},${'x'.repeat(1000)}`)}`);
  for (const threads of ['', '-j 1', '-j 3'])
    expect(output(`kagg count -k k ${threads} in.csv`)).toBe('k,count\n0,10000\n1,10000\n');
  expect(run('kagg count -k nothing in.csv')).toMatchObject({ status: 2, stdout: '' });
  expect(output('kagg --help in.csv')).toContain('Usage');
});

refusesData(
  'says so when a module of aggregates never finishes loading',
  'kagg count --aggregator stalled.mjs in.csv',
  { 'stalled.mjs': 'await new Promise(() => {});', 'in.csv': `k\n${'1\n'.repeat(10_000_000)}` },
  'can never settle',
);
