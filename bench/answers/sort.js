import { execFileSync } from 'node:child_process';

/**
 * Writes a CSV answer's rows in byte order, without the header or quotes, and gives the new file's path.
 * No key in the datasets holds a comma, quote or line break, so two right answers then line up row for row.
 * sort(1) keeps ten million rows out of the JavaScript heap.
 */
export function sortAnswer(path, columns) {
  const sorted = `${path}.sorted`;
  const pipeline = `tail -n +2 "$0" | tr -d '"' | cut -d , -f "$1" | sort -S 1G -o "$2"`;
  execFileSync('sh', ['-c', pipeline, path, columns?.join(',') ?? '1-', sorted], {
    env: { ...process.env, LC_ALL: 'C' },
  });
  return sorted;
}
