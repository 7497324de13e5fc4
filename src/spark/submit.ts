import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, openSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { track } from '../storage/leftovers.js';
import { dataError, usageError } from '../base/errors.js';
import { shortened } from '../base/wording.js';

export interface SparkOptions {
  master: string;
  /** Each is `KEY=VALUE`. */
  conf: readonly string[];
}

function findProgram(name: string, home?: string): string | undefined {
  const folders = [...(home ? [join(home, 'bin')] : []), ...(process.env.PATH ?? '').split(delimiter)];
  return folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
}

/** The path of spark-submit, if all that it needs is there. */
export function findSparkSubmit({ master, conf }: SparkOptions): string {
  if (!/^\w/.test(master)) throw usageError(`--spark takes a master such as local[4] or spark://host:7077`);
  const malformed = conf.find((setting) => !/^\w[^=]*=/.test(setting));
  if (malformed !== undefined) throw usageError(`--spark-conf takes KEY=VALUE, not "${malformed}"`);
  const program = findProgram('spark-submit', process.env.SPARK_HOME);
  if (!program) {
    throw dataError({
      reason: 'spark-submit was not found',
      hint: 'install Apache Spark 4, and put it on PATH or set SPARK_HOME',
    });
  }
  const { JAVA_HOME } = process.env;
  if (JAVA_HOME ? !existsSync(join(JAVA_HOME, 'bin', 'java')) : !findProgram('java')) {
    throw dataError({
      reason: 'Spark needs Java, which was not found',
      hint: 'install Java 17 or later, and put it on PATH or set JAVA_HOME',
    });
  }
  return program;
}

/** Runs the driver in `folder` to its end. If kagg ends first, so does Spark. */
export async function submit(program: string, options: SparkOptions, folder: string): Promise<void> {
  const { master } = options;
  const logPath = join(folder, 'log');
  const log = openSync(logPath, 'w', 0o600);
  const settings = settingsOf(options).flatMap((setting) => ['--conf', setting]);
  // Spark's files hold states, which hold the keys.
  const umask = process.umask(0o077);
  const child = spawn(program, ['--master', master, ...settings, join(folder, 'driver.py'), folder], {
    stdio: ['ignore', log, log],
    env: environmentOf(master, folder),
    detached: true,
  });
  process.umask(umask);
  closeSync(log);
  // A driver that is its own executor has nothing to tell a cluster, and would write on in a folder that is gone.
  const cancel = track(() => {
    if (child.pid !== undefined && child.exitCode === null && child.signalCode === null)
      process.kill(-child.pid, isOneProcess(master) ? 'SIGKILL' : 'SIGTERM');
  });
  try {
    const [status] = (await once(child, 'exit')) as [number | null];
    if (status !== 0) throw failureIn(readFileSync(logPath, 'utf8'));
  } finally {
    cancel();
  }
}

function isOneProcess(master: string): boolean {
  return /^local(\[|$)/.test(master);
}

/** A later setting wins. Executors elsewhere have a umask of their own, so there the states on disk are encrypted. */
function settingsOf({ master, conf }: SparkOptions): string[] {
  const encryption = isOneProcess(master) ? [] : ['spark.io.encryption.enabled=true'];
  return ['spark.ui.enabled=false', ...encryption, ...conf, 'spark.driver.maxResultSize=0'];
}

function environmentOf(master: string, folder: string): NodeJS.ProcessEnv {
  // A master on this machine has no reason to listen on any other address.
  const loopback = master.startsWith('local') ? { SPARK_LOCAL_IP: '127.0.0.1', SPARK_LOCAL_HOSTNAME: '127.0.0.1' } : {};
  // Unless spark.local.dir says otherwise, the driver's files then go with the folder.
  const temporary = `"-Djava.io.tmpdir=${folder.replace(/["\\]/g, '\\$&')}"`;
  return { ...loopback, ...process.env, SPARK_SUBMIT_OPTS: `${temporary} ${process.env.SPARK_SUBMIT_OPTS ?? ''}` };
}

/** The one line of Spark's log that says what went wrong. */
function failureIn(log: string): Error {
  if (/Cannot run program "[^"]*python/i.test(log)) {
    return dataError({
      reason: 'Spark needs Python, which was not found',
      hint: 'install Python 3.10 or later, or set PYSPARK_PYTHON',
    });
  }
  const lines = log
    .split('\n')
    .filter((line) => /\S/.test(line) && !/^\s+(at |\.\.\.|File )|^Traceback| (INFO|WARN) /.test(line));
  const cause =
    lines.find((line) => /Exception|Error|ERROR/.test(line) && !/^Setting|Error initializing/.test(line)) ??
    lines.at(-1);
  const words = cause?.replace(/^.*?(?:Exception|Error): /, '').trim() ?? 'it gave no reason';
  return dataError({ reason: `Spark failed: ${shortened(words, 400)}` });
}
