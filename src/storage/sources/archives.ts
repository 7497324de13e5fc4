// A zip is a folder: its member a.csv has the path in.zip/a.csv.
import { closeSync, openSync, statSync } from 'node:fs';
import { dirname, extname } from 'node:path';
import { codeOf, dataError, ioError, withPath } from '../../base/errors.js';
import { counted } from '../../base/wording.js';
import { readAt } from './chunks.js';
import { isShown } from './folders.js';
import { isZip } from './signatures.js';
import type { ZipMember } from './zip.js';

type Members = Map<string, ZipMember>;

/** The directories of the zips that were listed, so that opening each member does not read one again. */
const listed = new Map<string, { stamp: string; members: Members | undefined }>();

export function forgetArchives(): void {
  listed.clear();
}

/** Only files of such names are looked into before they are read, which spares a folder of many a second opening. */
export function mayBeArchive(path: string): boolean {
  return ['', '.zip'].includes(extname(path).toLowerCase());
}

/** The members of the file at `path`, if it is a zip and no workbook. */
export async function membersOf(path: string): Promise<Members | undefined> {
  const { ino, size, mtimeMs } = withPath(path, () => statSync(path));
  const stamp = `${ino} ${size} ${mtimeMs}`;
  if (listed.get(path)?.stamp === stamp) return listed.get(path)!.members;
  const fd = withPath(path, () => openSync(path, 'r'));
  try {
    if (!isZip(readAt(path, fd, 0, 4))) return undefined;
    const { isWorkbook, zipMembers } = await import('./zip.js');
    const all = await zipMembers(fd, path);
    const members = isWorkbook(all, path) ? undefined : all;
    listed.set(path, { stamp, members });
    return members;
  } finally {
    closeSync(fd);
  }
}

/** The zip that a path leads into, and the rest of the path. */
export async function archiveAround(
  path: string,
): Promise<{ archive: string; members: Members; inner: string } | undefined> {
  const archive = ancestorsOf(path).find(isFile);
  const members = archive === undefined ? undefined : await membersOf(archive);
  return members && { archive: archive!, members, inner: path.slice(archive!.length + 1) };
}

/** Opens a file, or the zip that a path leads into. */
export async function openStored(path: string): Promise<{ fd: number; member?: ZipMember }> {
  try {
    return { fd: openSync(path, 'r') };
  } catch (error) {
    const found = codeOf(error) === 'ENOTDIR' ? await archiveAround(path) : undefined;
    const member = found?.members.get(found.inner);
    if (!member) throw ioError(path, error);
    return { fd: withPath(path, () => openSync(found!.archive, 'r')), member };
  }
}

/** The one file of a zip that was not listed as a folder, as in a pipe; or nothing, if the zip is a workbook. */
export async function soleMember(fd: number, name: string): Promise<ZipMember | undefined> {
  const { isWorkbook, zipMembers } = await import('./zip.js');
  const members = await zipMembers(fd, name);
  if (isWorkbook(members, name)) return undefined;
  const shown = [...members.values()].filter((member) => isShown(member.name));
  if (shown.length === 1) return shown[0];
  throw dataError({
    reason: `${name}: this is a zip of ${counted(shown.length, 'file')}, where one file is wanted`,
    hint: 'an input named *.zip is read as a folder, and in.zip/a.csv names one file of it',
  });
}

function ancestorsOf(path: string): string[] {
  const parent = dirname(path);
  return parent === path ? [] : [parent, ...ancestorsOf(parent)];
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
