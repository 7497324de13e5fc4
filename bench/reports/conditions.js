import { availableParallelism, cpus, totalmem } from 'node:os';
import { GNU_TIME, HAS_GNU_TIME } from '../timing.js';
import { isInstalled, TOOLS } from '../tools.js';

/** How the figures were taken, and on what. */
export function conditions({ runs, scale, tools, cpu }) {
  const model = cpus()[0]?.model ?? 'unknown';
  const cores = `${availableParallelism()} ${process.arch} cores${model === 'unknown' ? '' : ` (${model})`}`;
  const versions = tools
    .filter((tool) => TOOLS[tool].version && isInstalled(tool))
    .map((tool) => `${TOOLS[tool].label} ${TOOLS[tool].version()}`);
  const memory = HAS_GNU_TIME
    ? 'MB is the highest peak resident memory.'
    : `Peak memory was not measured: it needs GNU time at ${GNU_TIME}.`;
  return [
    `${cpu ? 'CPU' : 'Wall'} time of whole processes in turns, warm cache, median of ${runs}, scale ${scale}. ${memory}`,
    `${cores}, ${(totalmem() / 2 ** 30).toFixed(0)} GiB, ${process.platform}.`,
    `${[`Node ${process.versions.node}`, ...versions].join(', ')}.`,
  ].join('\n');
}
