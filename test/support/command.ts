// Runs the built command as a user would. An input is either standard input or an object of files by name.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { pathOf, write } from './folder.js';

const BINARY = fileURLToPath(new URL('../../bin/kagg.js', import.meta.url));
const FIXTURES = fileURLToPath(new URL('../../fixtures', import.meta.url));
const PRELUDE = 'set -o pipefail; kagg() { "$NODE" "$KAGG" "$@"; }; export -f kagg';

function surroundings() {
  const own = { NODE: process.execPath, KAGG: BINARY, FIXTURES, TMPDIR: pathOf('tmp') };
  return { cwd: pathOf('.'), env: { ...process.env, NO_COLOR: undefined, FORCE_COLOR: undefined, ...own } };
}

/** Runs a line of bash in the test's folder. */
export function run(command, input = '') {
  const isStdin = typeof input === 'string' || Buffer.isBuffer(input);
  if (!isStdin) for (const [name, content] of Object.entries(input)) write(name, content);
  const options = { ...surroundings(), input: isStdin ? input : '', encoding: 'utf8', maxBuffer: 2 ** 28 };
  const { status, stdout, stderr } = spawnSync('bash', ['-c', `${PRELUDE}; ${command}`], {
    ...options,
    timeout: 240_000,
  });
  return { status, stdout, stderr };
}

/** What a command that must succeed prints. */
export function output(command, input) {
  const { status, stdout, stderr } = run(command, input);
  expect(status, stderr).toBe(0);
  return stdout;
}

/** Starts kagg, for a test that acts while it runs. */
export function start(args) {
  const child = spawn(process.execPath, [BINARY, ...args], surroundings());
  child.stdin.on('error', () => undefined);
  onTestFinished(() => void child.kill());
  const ended = Promise.all([once(child, 'exit'), text(child.stdout), text(child.stderr)]).then(
    ([[status, signal], stdout, stderr]) => ({ status, signal, stdout, stderr }),
  );
  return { child, ended };
}

/** A test that the command prints exactly this, and gives no notice unless `notice` matches one. */
export function prints(behaviour, command, input, stdout, notice) {
  test(behaviour, () => {
    expect(run(command, input)).toEqual({ status: 0, stdout, stderr: notice ? expect.stringMatching(notice) : '' });
  });
}

function refusal(expectedStatus) {
  return (behaviour, command, input, ...mentions) =>
    test(behaviour, () => {
      const { status, stdout, stderr } = run(command, input);
      expect({ status, stdout }, stderr).toEqual({ status: expectedStatus, stdout: '' });
      for (const mention of ['kagg: ', ...mentions]) expect(stderr).toMatch(mention);
      expect(stderr).not.toMatch(/^\s+at /m);
    });
}

/** A test that the command exits with 1, prints no result and no stack trace, and mentions each of these. */
export const refusesData = refusal(1);
/** The same for a wrong command, which exits with 2. */
export const refusesCommand = refusal(2);

export function lines(count, lineAt) {
  return Array.from({ length: count }, (_, index) => `${lineAt(index)}\n`).join('');
}
