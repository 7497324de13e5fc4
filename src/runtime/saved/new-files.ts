// Which of the named files a running state does not have yet.
import { basename } from 'node:path';
import { pushUnder } from '../../base/arrays.js';
import { dataError, usageError, type KaggError } from '../../base/errors.js';
import { startAlike, unpackedNamesOf } from '../../storage/sources/copies.js';
import { digestsOfStarts, stampOf } from '../../storage/sources/stamps.js';
import { changedFlag, type FileFlags } from './file-flags.js';
import type { FileRecord } from './lineage.js';
import {
  isGone,
  isGoneOrChanged,
  isPacked,
  isZipped,
  nameInPartition,
  partitionOf,
  RULES,
  tookItsPlace,
  type Named,
  type Rule,
} from './same-file.js';

/** Plain files of a few rows may start alike by chance. */
const LEAST_GROWN_BYTES = 128;

/** Sorts named files into those that a state has and those that are new. `flags` are the command's. */
export class Intake {
  /** Whether one of its files was found under another name. */
  hasMoved = false;
  private readonly unclaimed: Set<FileRecord>;
  private readonly claimed: FileRecord[] = [];

  constructor(
    private readonly state: string,
    records: FileRecord[],
    private readonly flags: FileFlags,
  ) {
    this.unclaimed = new Set(records);
  }

  /** The state's records, brought up to date with where its files were found. */
  get records(): FileRecord[] {
    return [...this.unclaimed, ...this.claimed];
  }

  get knowsSome(): boolean {
    return this.claimed.length > 0;
  }

  async newAmong(paths: string[]): Promise<string[]> {
    let files = await stamped(paths);
    for (const rule of RULES) files = await this.unknownBy(rule, files);
    await this.refuseGrown(files);
    await this.refuseCopies(files);
    await this.refuseMoved(files);
    return files.filter(({ stamp }) => stamp.size > 0).map(({ path }) => path);
  }

  private async unknownBy(rule: Rule, files: Named[]): Promise<Named[]> {
    const byKey = this.unclaimedBy(rule.keyOf);
    const unknown: Named[] = [];
    for (const file of files) {
      const record = await this.match(rule, file, byKey.get(rule.keyOf(file.stamp)) ?? []);
      if (record) this.claim(record, file);
      else unknown.push(file);
    }
    return unknown;
  }

  private unclaimedBy(keyOf: Rule['keyOf']): Map<string, FileRecord[]> {
    const byKey = new Map<string, FileRecord[]>();
    for (const record of this.unclaimed) pushUnder(byKey, keyOf(record), record);
    return byKey;
  }

  private async match(rule: Rule, file: Named, records: FileRecord[]): Promise<FileRecord | undefined> {
    const candidates = records.filter((record) => this.unclaimed.has(record));
    for (const record of candidates) if (await rule.isSame(file, record)) return record;
    for (const record of candidates) if (await rule.isCertain?.(record)) throw await this.changed(file, record);
    return undefined;
  }

  /** A log that grew and was then copied or compressed has lost its identity, but starts with its old name and bytes. */
  private async refuseGrown(files: Named[]): Promise<void> {
    const gone: { record: FileRecord; stem: string }[] = [];
    for (const record of files.length > 0 ? this.unclaimed : []) {
      const stem = basename(record.path).replace(/\.[a-z]+$/i, '');
      if (!isPacked(record.path) && (await isGoneOrChanged(record))) gone.push({ record, stem });
    }
    for (const file of files) {
      const name = basename(file.path);
      const isWrapped = isPacked(file.path) || isZipped(file.path);
      const isTelling = ({ path, size }: FileRecord): boolean =>
        isWrapped || size >= LEAST_GROWN_BYTES || isRotated(name, basename(path));
      const records = gone.flatMap(({ record, stem }) =>
        name.startsWith(stem) && isTelling(record) && partitionOf(record) === partitionOf(file.stamp) ? record : [],
      );
      if (records.length === 0) continue;
      const sizes = records.map(({ size }) => size);
      const starts = await digestsOfStarts(file.path, sizes);
      const grown = records.find(({ digest = '' }) => starts.has(digest));
      if (grown) throw await this.changed(file, grown);
    }
  }

  /** A packed or unpacked copy has not taken the place of a file that is still there, but has its rows. */
  private async refuseCopies(files: Named[]): Promise<void> {
    const { records } = this;
    const byPath = new Map(records.map((record) => [record.path, record]));
    const byPlainPath = new Map(
      records.flatMap((record) => unpackedNamesOf(record.path).map((name) => [name, record])),
    );
    for (const { path, stamp } of files) {
      const unpacked = unpackedNamesOf(stamp.path).map((name) => byPath.get(name));
      for (const record of [byPlainPath.get(stamp.path), ...unpacked]) {
        if (!record || (await isGone(record)) || !(await startAlike(path, record.path))) continue;
        const reason = `${path} looks like a copy of ${record.path}, whose rows are in ${this.state}`;
        throw dataError({ reason, hint: 'leave it out, or remove one of the two' });
      }
    }
  }

  /** With the name and the bytes of a file that is gone, but not its time, it may be a copy or a day with equal rows. */
  private async refuseMoved(files: Named[]): Promise<void> {
    const byName = this.unclaimedBy(nameInPartition);
    for (const file of files.filter(({ stamp }) => !isZipped(stamp.path))) {
      for (const record of byName.get(nameInPartition(file.stamp)) ?? []) {
        if (!(await tookItsPlace(file, record))) continue;
        throw dataError({
          reason: `${file.path} has the name and the bytes of ${record.path}, whose rows are in ${this.state}`,
          hint: `if it is that file, ${touchFor(record)} gives it its time again; if not, give it a name of its own`,
        });
      }
    }
  }

  /** `record` is the file as it went in. */
  private async changed({ path, stamp }: Named, record: FileRecord): Promise<KaggError> {
    const gone = await firstGone([...this.unclaimed].filter((other) => other !== record));
    const isReplaced = nameInPartition(record) === nameInPartition(stamp) && record.identity !== stamp.identity;
    const mayBeTouched = record.digest === undefined && record.size === stamp.size;
    const hints = [
      mayBeTouched && `if only its time has, ${touchFor(record)} sets that back`,
      'its rows cannot be taken out again: start a new state from all the files',
      gone && `this state also has the rows of ${gone.path}, which is no longer there`,
      isReplaced &&
        'if none of its rows are old, give the file a name of its own, or also name the old one where it is now',
    ];
    return dataError({
      reason: `${path} has changed since it went into ${this.state}`,
      hint: hints.filter(Boolean).join('; '),
    });
  }

  private claim(record: FileRecord, { path, stamp }: Named): void {
    const flag = changedFlag(record.flags ?? this.flags, this.flags);
    if (flag) {
      const way = record.flags?.[flag] ? `with ${this.flags[flag] ? 'another ' : ''}` : 'without ';
      const hint = 'name only the new files with these flags, or start a new state from all the files';
      throw usageError(`${this.state} has ${path} as it was read ${way}${flag}`, hint);
    }
    if (partitionOf(record) !== partitionOf(stamp))
      throw dataError({
        reason: `${path} went into ${this.state} as ${record.path}, whose folders give other columns`,
      });
    this.unclaimed.delete(record);
    this.hasMoved ||= stamp.path !== record.path;
    this.claimed.push({ ...record, ...stamp });
  }
}

function touchFor({ modified }: FileRecord): string {
  const microseconds = String(modified % 1000).padStart(3, '0');
  return `touch -d ${new Date(Math.floor(modified / 1000)).toISOString().replace('Z', `${microseconds}Z`)}`;
}

/** As app.log.1 is of app.log. */
function isRotated(name: string, original: string): boolean {
  return name.startsWith(`${original}.`) || name.startsWith(`${original}-`);
}

async function firstGone(records: FileRecord[]): Promise<FileRecord | undefined> {
  for (const record of records) if (await isGone(record)) return record;
  return undefined;
}

async function stamped(paths: string[]): Promise<Named[]> {
  const named: Named[] = [];
  for (const path of paths) {
    const stamp = await stampOf(path);
    if (!stamp)
      throw usageError(
        `--state takes files that it can know again, not ${path === '-' ? 'standard input' : path}`,
        'save that with --save-state, and add it with kagg merge',
      );
    named.push({ path, stamp });
  }
  return named;
}
