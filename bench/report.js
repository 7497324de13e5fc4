import { availableParallelism, cpus, totalmem } from 'node:os';
import { COMPARISONS } from './comparisons.js';
import { GNU_TIME, MEASURES_MEMORY } from './timing.js';
import { isInstalled, PEERS, TOOLS } from './tools.js';
import { WORKLOADS } from './workloads.js';

const CONTENDERS = ['kagg', ...PEERS];

function table(header, rows) {
  if (rows.length === 0) return '';
  const widths = header.map((_, column) => Math.max(3, ...[header, ...rows].map((row) => row[column].length)));
  const line = (cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`;
  return [header, widths.map((width) => '-'.repeat(width)), ...rows].map(line).join('\n');
}

function timingCells({ failure, seconds, peakBytes }) {
  if (failure) return ['failed', '-'];
  return [seconds.toFixed(3), peakBytes ? (peakBytes / 1e6).toFixed(0) : '-'];
}

function ratioCell(ratio) {
  return ratio?.toFixed(2) ?? '-';
}

function lead(timings) {
  const peerSeconds = PEERS.flatMap((peer) => timings[peer]?.seconds ?? []);
  if (!timings.kagg?.seconds || peerSeconds.length === 0) return undefined;
  return Math.min(...peerSeconds) / timings.kagg.seconds;
}

function verdict({ problems, compared }) {
  if (problems.length > 0) return 'FAILED';
  return compared ? 'agree' : 'unchecked';
}

function workloadTable(results, tools) {
  const shown = CONTENDERS.filter((tool) => tools.includes(tool));
  const toolHeader = shown.flatMap((tool) => [`${TOOLS[tool].label} s`, 'MB']);
  const rows = results.map((result) => [
    result.name,
    ...shown.flatMap((tool) => timingCells(result.timings[tool])),
    ratioCell(lead(result.timings)),
    verdict(result),
  ]);
  return table(['Workload', ...toolHeader, 'Faster peer / kagg', 'Answers'], rows);
}

function geometricMean(results) {
  const onFiles = results.filter(({ name }) => !WORKLOADS[name].apart);
  const leads = onFiles.flatMap(({ timings, problems }) => (problems.length > 0 ? [] : (lead(timings) ?? [])));
  if (leads.length === 0) return '';
  const mean = Math.exp(leads.reduce((sum, ratio) => sum + Math.log(ratio), 0) / leads.length);
  const count = leads.length === onFiles.length ? leads.length : `${leads.length} of ${onFiles.length}`;
  return `Geometric mean over ${count} file workloads: **${ratioCell(mean)}** (lowest ${ratioCell(Math.min(...leads))}).`;
}

function toolNotes({ name, timings }) {
  return Object.entries(timings).flatMap(([tool, timing]) => {
    const subject = `- ${name}: ${TOOLS[tool].label}`;
    if (timing.failure) return tool === 'kagg' ? [] : `${subject} could not run: ${timing.failure}`;
    if (CONTENDERS.includes(tool)) return [];

    const [seconds, megabytes] = timingCells(timing);
    const share = timings.kagg?.seconds
      ? `; kagg takes ${ratioCell(timings.kagg.seconds / timing.seconds)} times that`
      : '';
    return `${subject}: ${seconds} s, ${megabytes} MB${share}`;
  });
}

function comparisonTable(results) {
  const rows = results.map(({ name, timings, ratio, remark }) => [
    name,
    ...COMPARISONS[name].sides.flatMap(({ label }, side) => [label, ...timingCells(timings[side])]),
    ratioCell(ratio),
    remark ?? 'FAILED',
  ]);
  return table(['Comparison', 'Base', 's', 'MB', 'Variant', 's', 'MB', 'Variant / base', 'Result'], rows);
}

function conditions({ runs, scale, tools }) {
  const model = cpus()[0]?.model ?? 'unknown';
  const cores = `${availableParallelism()} ${process.arch} cores${model === 'unknown' ? '' : ` (${model})`}`;
  const versions = tools
    .filter((tool) => TOOLS[tool].version && isInstalled(tool))
    .map((tool) => `${TOOLS[tool].label} ${TOOLS[tool].version()}`);
  const memory = MEASURES_MEMORY
    ? 'MB is the highest peak resident memory.'
    : `Peak memory was not measured: it needs GNU time at ${GNU_TIME}.`;
  return [
    `Whole processes in turns, warm cache, median of ${runs}, scale ${scale}. ${memory}`,
    `${cores}, ${(totalmem() / 2 ** 30).toFixed(0)} GiB, ${process.platform}.`,
    `${[`Node ${process.versions.node}`, ...versions].join(', ')}.`,
  ].join('\n');
}

export function markdownReport(workloads, comparisons, options) {
  const problems = [...workloads, ...comparisons].flatMap(({ name, problems }) =>
    problems.map((problem) => `- **${name} failed**: ${problem}`),
  );
  const sections = [
    workloadTable(workloads, options.tools),
    geometricMean(workloads),
    workloads.flatMap(toolNotes).join('\n'),
    comparisonTable(comparisons),
    conditions(options),
    problems.join('\n'),
  ];
  return sections.filter(Boolean).join('\n\n');
}
