// Node counts the cores that a process may run on, and Node 20 overlooks a container's quota of their time.
import { existsSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';

/** A worker takes about as long to start as the main thread takes to read so many bytes. */
export const BYTES_PER_WORKER = 16 * 2 ** 20;

let cores: number | undefined;

export function usableCores(): number {
  return (cores ??= Math.min(availableParallelism(), Math.ceil(cpuQuota())));
}

/** The least quota, in cores, of this process's control groups and all above them. Infinity if there is none. */
export function cpuQuota(root = '/'): number {
  const read = (...path: string[]): string[] => wordsOf(join(root, ...path));
  let least = Infinity;
  for (const membership of read('proc/self/cgroup')) {
    const [, controllers, group = ''] = membership.split(':');
    const isUnified = controllers === '';
    if (!isUnified && !controllers?.split(',').includes('cpu')) continue;
    // In a container the mount may start at the group itself, so folders that are not there are passed over.
    const steps = group.split('/').filter((step) => step !== '');
    for (let depth = 0; depth <= steps.length; depth++) {
      const folder = join('sys/fs/cgroup', isUnified ? '' : 'cpu', ...steps.slice(0, depth));
      const [quota, period] = isUnified
        ? read(folder, 'cpu.max')
        : [...read(folder, 'cpu.cfs_quota_us'), ...read(folder, 'cpu.cfs_period_us')];
      if (Number(quota) > 0 && Number(period) > 0) least = Math.min(least, Number(quota) / Number(period));
    }
  }
  return least;
}

function wordsOf(path: string): string[] {
  try {
    return existsSync(path) ? readFileSync(path, 'latin1').trim().split(/\s+/) : [];
  } catch {
    // A quota that cannot be read is no reason to fail.
    return [];
  }
}
