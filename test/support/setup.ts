// All code shares one list of rows and one of zeros. A write to either would spoil later answers, and fail nowhere near it.
import { afterEach, expect } from 'vitest';
import { range, zeros } from '../../src/kernel/ranges.js';

afterEach(() => {
  expect(range(0, 4096).findIndex((row, index) => row !== index)).toBe(-1);
  expect(zeros(4096).findIndex(Boolean)).toBe(-1);
});
