// These need Java, ps, and Spark under SPARK_HOME or on PATH, with PYSPARK_PYTHON if python3 is not the one to use.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test, vi } from 'vitest';
import { lines, refusesData, run, start } from '../support/command.js';
import { list, read, write } from '../support/folder.js';

vi.stubEnv('SPARK_LOCAL_IP', '127.0.0.1');
vi.stubEnv('SPARK_LOCAL_HOSTNAME', '127.0.0.1');

const CLUSTER = 'local-cluster[2,1,1024]';
/** No task starts until both executors are there. */
const BOTH = '--spark-conf spark.cores.max=2 --spark-conf spark.scheduler.minRegisteredResourcesRatio=1';
const SPARK = `--spark '${CLUSTER}' ${BOTH}`;
const MODULE = readFileSync(new URL('executors.mjs', import.meta.url));

/** Each row takes four lines, of which two look like rows themselves. */
const quotedRows = (count, valueAt) =>
  `k,note,v\n${lines(count, (i) => `k${i % 7},"\nz,y,1000\nz,y,1000\n",${valueAt(i)}`)}`;

test('CSV with quoted newlines, JSONL and gzip give the local result, notices and rejects', () => {
  const files = {
    '_odd $name.csv': quotedRows(300, (i) => (i % 120 === 119 ? 'what' : i / 8)),
    'b.jsonl': lines(200, (i) => `{"v":${i}.1,"k":"é${i % 90}"}`),
    'c.csv.gz': gzipSync(`\ufeffv;k\r\n${lines(100, (i) => `${i},5;k${i % 9}\r`)}`),
  };
  const job = `kagg count,sum,var,median,first,last,approx_distinct -k k -v v -p 4 --rejects bad.jsonl _odd* b.jsonl c.csv.gz`;
  const local = { ...run(job, files), rejects: read('bad.jsonl') };
  expect(local).toMatchObject({ status: 0, rejects: expect.stringContaining('"line":958') });
  expect({
    ...run(`rm bad.jsonl; ${job} ${SPARK}`),
    rejects: list().includes('bad.jsonl') && read('bad.jsonl'),
  }).toEqual(local);
  expect(list('tmp')).toEqual([]);
});

test('a lookup over the elements of a list gives the local result and notice', () => {
  const files = {
    'in.jsonl': lines(300, (i) => `{"n":${i},"ids":[${i % 7},${i % 11}]}`),
    't.csv': `id,name\n${lines(9, (id) => `${id},n${id % 4}`)}`,
  };
  const job = "kagg 'count(), sum(n), last(n)' -k name --lookup t.csv --on 'ids[]=id' -p 4 in.jsonl";
  const local = run(job, files);
  expect(local).toMatchObject({ status: 0, stderr: expect.stringContaining('no match') });
  expect(run(`${job} ${SPARK}`)).toEqual(local);
});

test('a custom aggregate gives the local result though an executor is killed in mid-job', () => {
  const job = 'kagg count,sum,trail -k k -v v -p 6 --aggregator executors.mjs in.csv';
  const local = run(job, { 'executors.mjs': MODULE, 'in.csv': quotedRows(90, (i) => (i === 80 ? -1 : i)) });
  expect(local.status, local.stderr).toBe(0);
  expect(run(`${job} ${SPARK}`)).toEqual(local);
  const executors = new Set(read('executors').trim().split('\n'));
  expect(executors).toContain(read('killed'));
  expect(executors.size).toBeGreaterThanOrEqual(2);
});

test("bad data gives kagg's own message, for the earliest fault", () => {
  const job = 'kagg sum -k k -v v -p 5 in.csv';
  const local = run(job, { 'in.csv': quotedRows(100, (i) => (i === 55 || i === 90 ? 'what' : i)) });
  expect(local).toEqual({ status: 1, stdout: '', stderr: expect.stringContaining('in.csv:222: column "v": "what"') });
  expect(run(`${job} ${SPARK}`)).toEqual(local);
});

test('Ctrl-C ends the tasks and their executors, and leaves no file', async () => {
  write('executors.mjs', MODULE);
  write('in.csv', 'v\n1\n2\n');
  const { child, ended } = start([
    'stall',
    '-v',
    'v',
    '--aggregator',
    'executors.mjs',
    '-o',
    'out.csv',
    '--spark',
    CLUSTER,
    'in.csv',
  ]);
  const pids = await vi.waitFor(() => JSON.parse(read('stalled')), { timeout: 200_000, interval: 200 });
  expect(pids.length).toBeGreaterThan(1);
  child.kill('SIGINT');
  expect(await ended).toEqual({ status: null, signal: 'SIGINT', stdout: '', stderr: '' });

  const processes = () => spawnSync('ps', ['-o', 'stat=,comm=', '-p', pids.join()], { encoding: 'utf8' }).stdout;
  await vi.waitFor(() => expect(processes().match(/^\s*[^Z\s].*/gm)).toBeNull(), { timeout: 45_000, interval: 500 });
  expect([list(), list('tmp')]).toEqual([['executors', 'executors.mjs', 'in.csv', 'stalled', 'tmp'], []]);
});

refusesData(
  'an executor without Node says what to install',
  `kagg sum -v v --spark 'local[1]' --spark-conf spark.executorEnv.KAGG_NODE=nowhere in.csv`,
  { 'in.csv': 'v\n1\n' },
  'install Node.js',
);

test('states on local disk are private, and the result may pass spark.driver.maxResultSize', () => {
  // A task lists the modes of Spark's blocks while it runs.
  const module = `import { execSync } from 'node:child_process';
    if (process.argv[4] === 'reduce') execSync('find scratch -type f -path "*/blockmgr-*" -printf "%m\\\\n" >> modes');
    export const most = { reduce: Math.max };`;
  const job = 'kagg most -k k -v v --aggregator most.mjs in.csv | cksum';
  const local = run(job, { 'most.mjs': module, 'in.csv': `k,v\n${lines(20_000, (i) => `key${i},${i}`)}` });
  const settings = '--spark-conf spark.driver.maxResultSize=20k --spark-conf spark.local.dir=$PWD/scratch';
  expect(run(`umask 022; ${job.replace('in.csv', `in.csv --spark 'local[1]' ${settings}`)}`)).toEqual(local);
  expect(new Set(read('modes').trim().split('\n'))).toEqual(new Set(['600']));
});

test('lookups, lists, windows, folder columns, Parquet and every compression give the local result', () => {
  const pack = `for x in zst xz bz2 zip; do mkdir -p d/part=$x; cp "$FIXTURES"/packed/rows.csv.$x d/part=$x; done`;
  const jobs = [
    `'sum(v * rate) as s, cumsum(s), last(v)' -k part,k --lookup rates.csv --on k d`,
    `'sum(items[].p), count()' -k k -p 2 "$FIXTURES"/parquet/nested.parquet`,
  ];
  run(pack, { 'rates.csv': 'k,rate\nkey0,2\nkey1,0.5\n' });
  for (const job of jobs) {
    const local = run(`kagg ${job}`);
    expect(local.status, local.stderr).toBe(0);
    expect(run(`kagg ${job} --spark 'local[2]'`)).toEqual(local);
  }
});
