// `--state FILE`: a saved state that takes in the files it does not have yet.
import { closeSync, existsSync, realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { loadRegistry } from '../../aggregates/custom/load.js';
import { dataError, ioError, KaggError, usageError } from '../../base/errors.js';
import { quoted } from '../../base/wording.js';
import { checkQuery } from '../../query/binding/bind.js';
import { descriptorOf, writeAll } from '../../storage/descriptors.js';
import { openNamelessFile, TEMPORARY_HINT } from '../../storage/nameless-file.js';
import { OutputFile } from '../../storage/output-file.js';
import { refuseOverwrite } from '../../storage/overwrites.js';
import { versionOf, type Publishing } from '../../storage/publish.js';
import { expandInputs } from '../../storage/sources/expand.js';
import { digestOf, stampOf } from '../../storage/sources/stamps.js';
import { reviewProvenance, type Combined } from '../combined.js';
import { combine, release, type Overrides } from '../reading/combine.js';
import type { Session } from '../reading/session.js';
import type { Listener, Request } from '../request.js';
import { fileFlagsOf } from './file-flags.js';
import type { Lineage } from './lineage.js';
import { agreementOf, mergeStates, type Merging } from './merge-states.js';
import { Intake } from './new-files.js';
import { queryHint, tableDigests } from './recorded-query.js';
import { saveState } from './save-state.js';
import { savedStateOf, type SavedState } from './saved-state.js';
import { TABLE_HINT } from './state-agreement.js';
import { StateReader } from './state-file.js';
import { Update } from './update.js';

/** What messages call the state of the files that are new. */
const NEW = 'the new input';
const QUIET: Listener = { notify: () => undefined };

/** Gives the combiners of all that the state at `path` is to hold. Their `update` replaces it, whole or not at all. */
export async function updateState(
  path: string,
  request: Request,
  listener: Listener,
  overrides: Overrides,
): Promise<Combined> {
  const { aggregator } = request;
  const registry = await loadRegistry(aggregator);
  checkQuery(request, registry);
  const state = new RunningState(path, request, { options: request, listener, query: request, registry, aggregator });
  try {
    await state.prepare({ ...overrides, registry });
    return { ...(await state.merged([state.openLatest()])), update: state.update };
  } catch (error) {
    state.update.discard();
    throw error;
  } finally {
    state.close();
  }
}

class RunningState {
  readonly update = new Update();
  private readonly readers: StateReader[] = [];
  private next?: OutputFile;

  constructor(
    private readonly path: string,
    private readonly request: Request,
    private readonly merging: Merging,
  ) {}

  async prepare(overrides: Overrides): Promise<void> {
    const { path, request } = this;
    const replaces = versionOf(path);
    const held = existsSync(path) ? this.open() : undefined;
    if (descriptorOf(path) !== undefined || held?.reader.stats.isFile() === false)
      throw usageError(`--state keeps its state in a file, which ${path} is not`);
    if (held) this.admit(held);
    const named = await this.inputs(held, overrides);
    const intake = new Intake(path, held?.lineage.files ?? [], fileFlagsOf(request));
    const paths = await intake.newAmong(named);
    if (held && intake.knowsSome) refuseOtherFlags(held, request);
    const known = held && { ...held, lineage: { ...held.lineage, files: intake.records } };
    if (known && paths.length === 0) {
      await this.checkTables(known, named.slice(0, 1), overrides);
      // Else the next file to take an old name would seem to be that one, changed.
      if (intake.hasMoved) await this.rewrite(known, replaces);
      return;
    }

    const file = (this.next = new OutputFile(path));
    this.update.add(file, replaces);
    const rejectsWere = request.rejects === undefined ? '' : versionOf(request.rejects);
    const fresh = { ...request, files: held ? paths : named, saveState: path };
    const { rejects, ...run } = await combine(fresh, this.merging.listener, {
      ...overrides,
      earlier: held,
      addsToRejects: held !== undefined,
    });
    if (rejects) this.update.add(rejects, rejectsWere);
    let all = run;
    try {
      await addDigests(run.lineage!);
      if (known) all = await this.merged([known, await this.saved(run)]);
      reviewProvenance(all.provenance);
      await saveState(all, file, true);
    } finally {
      await Promise.all([...new Set([run, all])].map(release));
    }
  }

  openLatest(): SavedState {
    return this.open(this.next && new StateReader(this.path, this.next.staged, true));
  }

  merged(states: SavedState[]): Promise<Combined> {
    return mergeStates(states, this.merging);
  }

  close(): void {
    for (const reader of this.readers) reader.close();
  }

  private open(reader = new StateReader(this.path)): SavedState {
    this.readers.push(reader);
    return savedStateOf(reader, this.merging);
  }

  /** Only its lineage is new, and the result does not depend on that. */
  private async rewrite(state: SavedState, replaces: Publishing['replaces']): Promise<void> {
    const { memory, threads } = this.request;
    const all = await mergeStates([state], {
      ...this.merging,
      query: state.query,
      options: { memory, threads },
      listener: QUIET,
    });
    let file: OutputFile | undefined;
    try {
      file = new OutputFile(this.path);
      await saveState(all, file, true);
      await file.commit({ isDurable: true, replaces });
    } catch (error) {
      if (!(error instanceof KaggError)) throw error;
      this.merging.listener.notify(`the new names of its files were not noted: ${error.problem.reason}`);
    } finally {
      file?.discard();
      await release(all);
    }
  }

  /** Refuses a state that cannot go on under this command, before any input is read. */
  private admit(held: SavedState): void {
    if (held.lineage.hasUnknownFiles)
      throw dataError({
        reason: `${this.path} holds a state of kagg 0.1, which does not say which files it has`,
        hint: 'add to it with --save-state and kagg merge, or start a new state from all the files',
      });
    if ((held.query.lookup?.length ?? 0) !== (this.request.lookup?.length ?? 0))
      throw dataError({ reason: `${this.path} does not agree with this command`, hint: queryHint(held) });
    if (held.rows > 0) agreementOf([held], this.merging).agreement.sourcesIn(held);
  }

  /** With no new file to read, a lookup table that has changed would go unnoticed. */
  private async checkTables(held: SavedState, files: string[], { registry }: Overrides): Promise<void> {
    if (!held.query.lookup || files.length === 0) return;
    const read = async (session: Session): Promise<void> => void (await session.begin());
    const run = await combine({ ...this.request, files, rejects: undefined }, QUIET, { registry, earlier: held, read });
    await release(run);
    if (tableDigests(run.provenance) !== tableDigests(held))
      throw dataError({ reason: `${this.path} was made with a lookup table that had other rows`, hint: TABLE_HINT });
  }

  /** The state may lie in the folder that it sums up. A folder that it never read, and that is not there, is a slip. */
  private async inputs(held: SavedState | undefined, { writes }: Overrides): Promise<string[]> {
    const { path, request } = this;
    const own = held && realpathSync.native(path);
    const isKnown = (folder: string): boolean =>
      existsSync(folder) || held!.lineage.files.some((file) => file.path.startsWith(`${resolve(folder)}/`));
    const paths: string[] = [];
    for (const input of await expandInputs(request.files, held && isKnown)) {
      if (own === undefined || (await stampOf(input))?.path !== own) paths.push(input);
    }
    const read = request.aggregator === undefined ? paths : [...paths, request.aggregator];
    refuseOverwrite({ ...writes, '--rejects': request.rejects, '--state': path }, read);
    return paths;
  }

  /** A run as a state of its own, in a nameless file. */
  private async saved(run: Combined): Promise<SavedState> {
    const fd = openNamelessFile();
    try {
      await saveState({ ...run, listener: QUIET }, { path: NEW, write: (bytes) => writeAll(fd, bytes) });
    } catch (error) {
      closeSync(fd);
      throw ioError('a temporary state', error, TEMPORARY_HINT);
    }
    await run.pool.close();
    return this.open(new StateReader(NEW, fd));
  }
}

/** A file that is still being written cannot go in, since no later run could tell which of its rows were read. */
async function addDigests({ files }: Lineage): Promise<void> {
  for (const file of files) {
    file.digest = await digestOf(file.path);
    const now = await stampOf(file.path);
    if (now?.size !== file.size || now.modified !== file.modified)
      throw dataError({
        reason: `${file.path} changed while it was read`,
        hint: '--state takes files that are complete',
      });
  }
}

/** A flag cannot change how the files that a state has were read, though the result would seem to follow it. */
function refuseOtherFlags({ path, conventions = [] }: SavedState, { decimal, dates }: Request): void {
  for (const { column, type, way } of conventions) {
    const [flag, given] = type === 'number' ? ['--decimal', decimal] : ['--dates', dates];
    const isHeld = conventions.some((other) => other.column.name === column.name && other.way === given);
    if (given === undefined || isHeld) continue;
    throw usageError(
      `${path} has column ${quoted(column.name)} as ${flag} ${way} reads it`,
      `name only the new files with ${flag} ${given}, or start a new state from all the files`,
    );
  }
}
