import { dataError, problemOf, type Problem } from '../../base/errors.js';
import type { Context, Head } from '../../formats/contract.js';
import type { Findings } from '../../formats/findings.js';
import { formatOf } from '../../formats/registry.js';
import { Relay } from '../../formats/text/relay.js';
import { ownSource } from '../../storage/sources/own-source.js';
import { openInput, type OpenInput } from '../../storage/sources/open.js';
import { bindInput, headOf, type Binding, type Opened, type Traits } from './binding.js';
import { Claims } from './claims.js';
import { JoinedFiles, stretchesOf, type Stretch } from './joined-files.js';
import { sharedGrain, type Pace } from './pace.js';
import { PartitionReader, type Workplace } from './partition-reader.js';
import { MAX_POSITION, roomOf } from './positions.js';
import { refuseEarliest } from './read-input.js';

/** Some files, as each thread is told to read them. */
export interface FilesTask {
  files: { path: string; size: number }[];
  /** The index at which each run of files starts, and then their number. A thread claims a run at a time. */
  runs: number[];
  context: Omit<Context, 'notify'>;
  binding: Binding;
  pace: Pace;
  claims: SharedArrayBuffer;
  /** Its baton goes from run to run, and says where each one's positions begin. */
  relay: SharedArrayBuffer;
}

export interface FileOutcome {
  index: number;
  notices: string[];
  traits?: Traits;
  findings?: Findings;
  problem?: Problem;
}

/** A file that has been opened, and how many positions it may need. */
interface OpenFile {
  input: OpenInput;
  outcome: FileOutcome;
  room: number;
  /** Its head, if that had to be opened to know the room. */
  opened?: Opened;
}

const IN_TURN_HINT = '-j 1 reads the files one after another';
/** A thread stops joining files once that has failed so much more often than it has worked. */
const JOINING_CREDIT = 2;

/** One thread's work on many files: it claims a run of them, opens them and combines all of each, until none is left. */
export class FileReader {
  private readonly claims: Claims;
  private readonly relay: Relay;
  private readonly outcomes: FileOutcome[] = [];
  private credit = JOINING_CREDIT;
  /** The index of the earliest file that has had one. */
  private firstProblem = Infinity;

  constructor(
    private readonly task: FilesTask,
    private readonly workplace: Workplace,
  ) {
    this.claims = new Claims(task.claims);
    this.relay = new Relay(task.relay);
  }

  async readAll(): Promise<FileOutcome[]> {
    for (let run; (run = this.claims.claim(this.task.runs.length - 1)) !== undefined;) {
      const files = await this.openRun(run);
      let base = (await this.relay.take(run)).offset;
      this.relay.pass(run, { offset: base + totalRoom(files), line: 0 });
      const joins = files.length > 1 && this.credit > 0;
      for (const stretch of joins ? stretchesOf(files, this.contextOf(files[0].outcome)) : [{ files }]) {
        if (await this.readJoined(stretch, base)) await this.closeUnread(stretch.files);
        else await this.readEach(stretch.files, base);
        base += totalRoom(stretch.files);
      }
    }
    return this.outcomes;
  }

  /** The files of a run, up to the first that cannot be opened. */
  private async openRun(run: number): Promise<OpenFile[]> {
    const files: OpenFile[] = [];
    for (let index = this.task.runs[run]; index < this.task.runs[run + 1]; index++) {
      const outcome: FileOutcome = { index, notices: [] };
      this.outcomes.push(outcome);
      await this.noting(outcome, async () => void files.push(await this.open(outcome)));
      if (outcome.problem) break;
    }
    return files;
  }

  /** The next run's thread waits for the baton, so a head that does not bear on the room is opened afterwards. */
  private async open(outcome: FileOutcome): Promise<OpenFile> {
    const { path, size } = this.task.files[outcome.index];
    const input = await openInput(path, this.task.context.options);
    const opened = input.binary && (await headOf(input, this.contextOf(outcome)));
    const room = roomOf(input, opened?.head.body, size) * this.workplace.job.stride;
    return { input, outcome, room, opened };
  }

  /** Whether the files could be read as one. All that was found is then the first one's outcome. */
  private async readJoined({ files, layout }: Stretch<OpenFile>, base: number): Promise<boolean> {
    if (!layout || files.length < 2 || base + totalRoom(files) > MAX_POSITION) return false;
    const { binding, context } = this.task;
    const { outcome } = files[0];
    const inputs = files.map(({ input }) => input);
    await this.noting(outcome, async () => {
      const joined = new JoinedFiles(inputs, layout, binding);
      Object.assign(outcome, await joined.read(base, this.workplace, context.options.na));
    });
    const isRead = outcome.findings !== undefined;
    this.credit += isRead ? 1 : -1;
    return isRead;
  }

  /** Files after one that has had a problem are only closed. */
  private async readEach(files: readonly OpenFile[], base: number): Promise<void> {
    for (const file of files) {
      if (file.outcome.index < this.firstProblem) await this.noting(file.outcome, () => this.read(file, base));
      else await this.closeUnread([file]);
      base += file.room;
    }
  }

  private async closeUnread(files: readonly OpenFile[]): Promise<void> {
    for (const { outcome, opened, input } of files) await this.noting(outcome, () => (opened ?? input).close());
  }

  private async read({ input, outcome, room, opened: early }: OpenFile, base: number): Promise<void> {
    const context = this.contextOf(outcome);
    const opened = early ?? (await headOf(input, context));
    try {
      if (opened.head.isEmpty) return;
      if (base + room > MAX_POSITION)
        throw dataError({ reason: 'there is too much compressed data to read in parallel', hint: IN_TURN_HINT });
      const findings = await this.combine(opened.head, base, outcome);
      if (findings.end > base + room)
        throw dataError({
          reason: `${input.name} unpacks to too many times its size to be read in parallel`,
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

  /** A failure becomes the file's problem, and ends the run of the query. */
  private async noting(outcome: FileOutcome, step: () => Promise<void> | void): Promise<void> {
    try {
      await step();
    } catch (error) {
      this.claims.stop();
      outcome.problem ??= problemOf(error);
      this.firstProblem = Math.min(this.firstProblem, outcome.index);
    }
  }

  private contextOf({ notices }: FileOutcome): Context {
    return { ...this.task.context, notify: (notice) => void notices.push(notice) };
  }
}

function totalRoom(files: readonly OpenFile[]): number {
  return files.reduce((sum, { room }) => sum + room, 0);
}
