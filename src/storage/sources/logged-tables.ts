// A table with a log keeps the files that it has replaced or deleted, until it is cleaned.
import { dataError } from '../../base/errors.js';

const LOGS: [kind: string, path: RegExp][] = [
  ['a Delta', /(?:^|\/)_delta_log\//],
  ['a Hudi', /(?:^|\/)\.hoodie\//],
  ['an Iceberg', /(?:^|\/)metadata\/v?\d[^/]*\.metadata\.json$/],
];

/** `paths` are of what a folder or a zip holds. That of a folder ends in a slash. */
export function refuseLoggedTable(folder: string, paths: readonly string[]): void {
  const [kind] = LOGS.find(([, log]) => paths.some((path) => log.test(path))) ?? [];
  if (!kind) return;
  throw dataError({
    reason: `${folder} is ${kind} table, in which only the log says which files count`,
    hint: "export the table first; a pattern that ends in '**/*.parquet' reads all its files, old versions too",
  });
}
