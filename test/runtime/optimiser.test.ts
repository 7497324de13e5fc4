import { spawnSync } from 'node:child_process';
import v8 from 'node:v8';
import { expect, onTestFinished, test, vi } from 'vitest';
import { setThrift, takeOverOptimiser } from '../../src/runtime/threads/optimiser.js';

/** V8's help gives the value of each flag. */
function valuesAfter(flags) {
  const script = `${JSON.stringify([...flags, '--help'])}.forEach((flag) => v8.setFlagsFromString(flag))`;
  return spawnSync(process.execPath, ['-e', script], { encoding: 'utf8' }).stdout;
}

test("thrift that is turned off again leaves V8's flags as they were, implied ones too", () => {
  const flags = [];
  vi.spyOn(v8, 'setFlagsFromString').mockImplementation((flag) => void flags.push(flag));
  vi.spyOn(process, 'execArgv', 'get').mockReturnValue([]);
  onTestFinished(() => vi.restoreAllMocks());
  takeOverOptimiser();
  setThrift(true);
  setThrift(false);

  const usual = valuesAfter([]);
  expect(valuesAfter(['--no-concurrent-marking'])).not.toBe(usual);
  expect(valuesAfter(flags)).toBe(usual);
});
