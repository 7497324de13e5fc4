import { PEERS, TOOLS } from '../tools.js';
import { ratioCell, table, timingCells } from './table.js';

const WORST_SHOWN = 5;

function lead(timings) {
  const peerSeconds = PEERS.flatMap((peer) => timings[peer]?.seconds ?? []);
  if (!timings.kagg?.seconds || peerSeconds.length === 0) return undefined;
  return Math.min(...peerSeconds) / timings.kagg.seconds;
}

function verdict({ problems, compared }) {
  if (problems.length > 0) return 'FAILED';
  return compared ? 'agree' : 'unchecked';
}

function workloadTable({ workloads, peers }, tools) {
  const shown = ['kagg', ...peers].filter((tool) => tools.includes(tool));
  const toolHeader = shown.flatMap((tool) => [`${TOOLS[tool].label} s`, 'MB']);
  const rival = peers.length > 1 ? 'Faster peer' : TOOLS[peers[0]].label;
  const rows = workloads.map((result) => [
    result.name,
    ...shown.flatMap((tool) => timingCells(result.timings[tool])),
    ratioCell(lead(result.timings)),
    verdict(result),
  ]);
  return table(['Workload', ...toolHeader, `${rival} / kagg`, 'Answers'], rows);
}

function summary({ name: suite, workloads }) {
  const counted = workloads.filter(({ workload }) => !workload.apart && !workload.allowance);
  const leads = counted
    .map(({ name, timings, problems }) => ({ name, ratio: problems.length > 0 ? undefined : lead(timings) }))
    .filter(({ ratio }) => ratio !== undefined)
    .sort((a, b) => a.ratio - b.ratio);
  if (leads.length === 0) return '';

  const mean = Math.exp(leads.reduce((sum, { ratio }) => sum + Math.log(ratio), 0) / leads.length);
  const count = leads.length === counted.length ? leads.length : `${leads.length} of ${counted.length}`;
  const worst = leads.slice(0, WORST_SHOWN).map(({ name, ratio }) => `${name} ${ratioCell(ratio)}`);
  return `Geometric mean over ${count} ${suite} workloads: **${ratioCell(mean)}**. The worst: ${worst.join(', ')}.`;
}

function allowanceNote({ name, workload: { allowance }, timings }) {
  const ratio = lead(timings);
  if (!allowance || !ratio) return [];
  return `- ${name}, which is not in the mean, takes ${ratioCell(1 / ratio)} times as long; its target is ${allowance}`;
}

function toolNotes({ name, timings }) {
  return Object.entries(timings).flatMap(([tool, timing]) => {
    const subject = `- ${name}: ${TOOLS[tool].label}`;
    if (timing.failure) return tool === 'kagg' ? [] : `${subject} could not run: ${timing.failure}`;
    if (tool === 'kagg' || PEERS.includes(tool)) return [];

    const [seconds, megabytes] = timingCells(timing);
    const share = timings.kagg?.seconds
      ? `; kagg takes ${ratioCell(timings.kagg.seconds / timing.seconds)} times that`
      : '';
    return `${subject}: ${seconds} s, ${megabytes} MB${share}`;
  });
}

function comparisonTable(results) {
  const rows = results.map(({ name, sides, timings, ratio, remark }) => [
    name,
    ...sides.flatMap(({ label }, side) => [label, ...timingCells(timings[side])]),
    ratioCell(ratio),
    remark ?? 'FAILED',
  ]);
  return table(['Comparison', 'Base', 's', 'MB', 'Variant', 's', 'MB', 'Variant / base', 'Result'], rows);
}

/** A suite's results, in Markdown. */
export function suiteReport(suite, { tools }) {
  const { workloads, comparisons } = suite;
  const problems = [...workloads, ...comparisons].flatMap(({ name, problems }) =>
    problems.map((problem) => `- **${name} failed**: ${problem}`),
  );
  const sections = [
    workloadTable(suite, tools),
    summary(suite),
    [...workloads.flatMap(allowanceNote), ...workloads.flatMap(toolNotes)].join('\n'),
    comparisonTable(comparisons),
    problems.join('\n'),
  ];
  return sections.filter(Boolean).join('\n\n');
}
