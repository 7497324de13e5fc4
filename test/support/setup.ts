// Two faults with the kernel's memory would mostly go unseen, and spoil an answer far from their cause. Every test that
// runs in this process looks for them.
import { afterEach, expect, vi } from 'vitest';
import { range, zeros } from '../../src/kernel/ranges.js';

// Scratch memory is overwritten when its job ends, so that whatever still points there fails.
vi.mock('../../src/kernel/scratch.js', async (original) => {
  const actual = await original();
  const { kernel } = await import('../../src/kernel/instance.js');
  const nextAddress = () => actual.withScratch(() => actual.scratch.address(0));
  const spoiling = (job) => () => {
    const start = nextAddress();
    const result = job();
    const size = nextAddress() - start;
    if (size > 0 && size < 2 ** 20) kernel.fillIntegers(start, size / 4, 0x37373737);
    return result;
  };
  return { ...actual, withScratch: (job) => actual.withScratch(spoiling(job)) };
});

// All code shares one list of rows and one of zeros, and none may write to them.
afterEach(() => {
  expect(range(0, 4096).findIndex((row, index) => row !== index)).toBe(-1);
  expect(zeros(4096).findIndex(Boolean)).toBe(-1);
});
