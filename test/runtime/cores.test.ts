import { expect, test } from 'vitest';
import { threadsOf } from '../../src/runtime/combined.js';
import { cpuQuota } from '../../src/runtime/threads/cores.js';
import { pathOf, write } from '../support/folder.js';

test.each([
  ['no control group', undefined, {}, Infinity],
  ['no quota', '0::/', { 'cpu.max': 'max 100000' }, Infinity],
  ["a container's own root", '0::/', { 'cpu.max': '150000 100000' }, 1.5],
  ['a tighter parent', '0::/a/b', { 'a/cpu.max': '200000 100000', 'a/b/cpu.max': '400000 100000' }, 2],
  [
    'version 1',
    '3:memory:/x\n2:cpu,cpuacct:/docker/x',
    { 'cpu/cpu.cfs_quota_us': '50000', 'cpu/cpu.cfs_period_us': '100000' },
    0.5,
  ],
  ['version 1 with no quota', '2:cpu:/', { 'cpu/cpu.cfs_quota_us': '-1', 'cpu/cpu.cfs_period_us': '100000' }, Infinity],
])('finds the CPU quota of %s', (_, memberships, files, cores) => {
  if (memberships) write('proc/self/cgroup', `${memberships}\n`);
  for (const [name, content] of Object.entries(files)) write(`sys/fs/cgroup/${name}`, `${content}\n`);
  expect(cpuQuota(pathOf('.'))).toBe(cores);
});

test('uses fewer threads where the memory budget is too small for them', () => {
  const threadsFor = (megabytes) => threadsOf({ threads: 16, memory: megabytes * 2 ** 20 });
  expect([1, 128, 4096].map(threadsFor)).toEqual([2, 4, 16]);
});
