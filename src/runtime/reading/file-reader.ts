import { dataError, problemOf, type Problem } from '../../base/errors.js';
import type { Context, Head } from '../../formats/contract.js';
import type { Findings } from '../../formats/findings.js';
import { formatOf } from '../../formats/registry.js';
import { Relay } from '../../formats/text/relay.js';
import { ownSource } from '../../storage/sources/own-source.js';
import { openInput, type OpenInput } from '../../storage/sources/open.js';
import { bindInput, headOf, type Binding, type Opened, type Traits } from './binding.js';
import { Claims } from './claims.js';
import { sharedGrain, type Pace } from './pace.js';
import { PartitionReader, type Workplace } from './partition-reader.js';
import { MAX_POSITION, roomOf } from './positions.js';
import { refuseEarliest } from './read-input.js';

/** Some files, as each thread is told to read them. */
export interface FilesTask {
  files: { path: string; size: number }[];
  context: Omit<Context, 'notify'>;
  binding: Binding;
  pace: Pace;
  claims: SharedArrayBuffer;
  /** Its baton goes from file to file, and says where each one's positions begin. */
  relay: SharedArrayBuffer;
}

export interface FileOutcome {
  index: number;
  notices: string[];
  traits?: Traits;
  findings?: Findings;
  problem?: Problem;
}

const IN_TURN_HINT = '-j 1 reads the files one after another';

/** One thread's work on many files: it claims one, opens it and combines all of it, until none is left. */
export class FileReader {
  private readonly claims: Claims;
  private readonly relay: Relay;

  constructor(
    private readonly task: FilesTask,
    private readonly workplace: Workplace,
  ) {
    this.claims = new Claims(task.claims);
    this.relay = new Relay(task.relay);
  }

  async readAll(): Promise<FileOutcome[]> {
    const outcomes: FileOutcome[] = [];
    for (let index; (index = this.claims.claim(this.task.files.length)) !== undefined;) {
      const outcome: FileOutcome = { index, notices: [] };
      outcomes.push(outcome);
      await this.read(outcome).catch((error: unknown) => {
        this.claims.stop();
        outcome.problem = problemOf(error);
      });
    }
    return outcomes;
  }

  private async read(outcome: FileOutcome): Promise<void> {
    const { index, notices } = outcome;
    const { path, size } = this.task.files[index];
    const context = { ...this.task.context, notify: (notice: string) => void notices.push(notice) };
    let opened: Opened | undefined;
    let input: OpenInput;
    let base: number;
    let room = 0;
    try {
      input = await openInput(path, context.options);
      // The next file's thread waits for the baton, so a head that does not bear on the room is opened afterwards.
      if (input.binary) opened = await headOf(input, context);
      room = roomOf(input, opened?.head.body, size) * this.workplace.job.stride;
    } finally {
      base = (await this.relay.take(index)).offset;
      this.relay.pass(index, { offset: base + room, line: 0 });
    }

    opened ??= await headOf(input, context);

    try {
      if (opened.head.isEmpty) return;
      if (base + room > MAX_POSITION)
        throw dataError({ reason: 'there is too much compressed data to read in parallel', hint: IN_TURN_HINT });
      const findings = await this.combine(opened.head, base, outcome);
      if (findings.end > base + room)
        throw dataError({
          reason: `${path} unpacks to too many times its size to be read in parallel`,
          hint: IN_TURN_HINT,
        });
      formatOf(opened.head.layout).review?.(findings, opened.head.layout, opened.head.input, context);
      outcome.findings = findings;
    } finally {
      opened.close();
    }
  }

  private async combine(head: Head, base: number, outcome: FileOutcome): Promise<Findings> {
    const { layout, body } = head;
    const { input, traits } = bindInput(head, this.task.binding);
    outcome.traits = traits;
    const format = formatOf(layout);
    const chain = format.chain?.({ offset: body.start, line: layout.line ?? 0 }).shared;
    const splits = format.split(body, sharedGrain(head.input, this.task.pace));
    const task = { input, splits, base, chain, claims: new Claims().shared };
    const read = await new PartitionReader(task, ownSource(head.input), this.workplace).readAll();
    refuseEarliest([read]);
    return read.findings;
  }
}
