// Custom aggregates that act on the Spark executor that runs them. They leave their notes beside this file.
import { execFileSync } from 'node:child_process';
import { appendFileSync, existsSync, writeFileSync } from 'node:fs';

const note = (name) => new URL(name, import.meta.url);

/** This process and its ancestors up to the executor's JVM, or nothing if it has none above it. */
function lineage() {
  const pids = [];
  for (let pid = process.pid; pid > 1;) {
    pids.push(pid);
    const line = execFileSync('ps', ['-ww', '-o', 'ppid=,args=', '-p', String(pid)], { encoding: 'utf8' });
    if (/^\s*\d+ \S*java .*CoarseGrainedExecutorBackend/.test(line)) return pids;
    pid = parseInt(line);
  }
  return [];
}

const pids = lineage();
const executor = pids.at(-1);
if (executor) appendFileSync(note('executors'), `${executor}\n`);

/** Its answer shows the order of values and of merges. The first executor to meet a negative value is killed. */
export const trail = {
  zeroValue: '',
  seqOp(state, value) {
    if (value < 0 && executor && !existsSync(note('killed'))) {
      writeFileSync(note('killed'), String(executor), { flag: 'wx' });
      process.kill(executor, 'SIGKILL');
    }
    return `${state} ${value}`;
  },
  combOp: (left, right) => `(${left} |${right})`,
};

/** Keeps its task busy for two minutes. */
export const stall = {
  reduce() {
    writeFileSync(note('stalled'), JSON.stringify(pids));
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 120_000);
    process.exit(1);
  },
};
