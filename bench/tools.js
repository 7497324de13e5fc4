import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { duckdbFormat, duckdbStatement } from './peers/duckdb-statement.js';
import { PEER_VERSIONS } from './peers/install.js';

function script(path, ...args) {
  return [process.execPath, join(import.meta.dirname, path), ...args];
}

function programVersion(program) {
  const { stdout } = spawnSync(program, ['--version'], { encoding: 'utf8' });
  return stdout?.match(/\d+(\.\d+)+/)?.[0];
}

export function kaggCommand(args, input, format = 'csv') {
  return script('../bin/kagg.js', ...args, '--to', format, input);
}

function kaggJob({ workload: { program, kagg, to, piped, kaggColumns }, input, tables, output }) {
  if (program) return { command: [process.execPath, program, input], stdout: output };
  const args = kagg.map((argument) => tables[argument] ?? argument);
  return { command: kaggCommand(args, piped ? '-' : input, to), stdout: output, format: to, columns: kaggColumns };
}

export const PEERS = ['duckdb', 'polars'];

/*
 * `job` gives a tool's command, the files on its standard streams, and the `format` and `columns` of its answer.
 * A tool whose `version` is undefined is not
 * installed. Miller and datamash are asked only q1.
 */
export const TOOLS = {
  kagg: { label: 'kagg', job: kaggJob },
  duckdb: {
    label: 'DuckDB',
    version: () => `(@duckdb/node-api ${PEER_VERSIONS['@duckdb/node-api']})`,
    job: (task) => ({ command: script('peers/duckdb.js', duckdbStatement(task)), format: duckdbFormat(task.workload) }),
  },
  polars: {
    label: 'Polars',
    version: () => `(nodejs-polars ${PEER_VERSIONS['nodejs-polars']})`,
    job: ({ name, input, output }) => ({ command: script('peers/polars.js', name, input, output) }),
  },
  miller: {
    label: 'Miller',
    version: () => programVersion('mlr'),
    mostRuns: 1,
    job: ({ input, output }) => ({
      command: ['mlr', '--csv', 'stats1', '-a', 'sum', '-f', 'v1', '-g', 'id1', input],
      stdout: output,
    }),
  },
  datamash: {
    label: 'datamash',
    version: () => programVersion('datamash'),
    mostRuns: 1,
    job: ({ input, output }) => ({
      command: ['datamash', '-t', ',', '--headers', '--sort', '-g', 'id1', 'sum', 'v1'],
      pipeFrom: input,
      stdout: output,
    }),
  },
  read: {
    label: 'reading the file in one Node thread',
    givesNoAnswer: true,
    job: ({ input }) => ({ command: script('peers/read.js', input) }),
  },
  node: {
    label: '`node -e 0`',
    givesNoAnswer: true,
    job: () => ({ command: [process.execPath, '-e', '0'] }),
  },
};

export function isInstalled(tool) {
  const { version } = TOOLS[tool];
  return !version || version() !== undefined;
}
