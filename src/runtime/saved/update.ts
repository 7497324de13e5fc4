import type { OutputFile } from '../../storage/output-file.js';

/** Files that are written but not yet in place. Each step may be taken again, to no effect. */
export class Update {
  private readonly staged: { file: OutputFile; replaces: string }[] = [];

  /**
   * `replaces` is the version of the file that it was made from. The last to be added is put in place first, so the state
   * follows its rejects: a run that is killed in between adds those again, where it would otherwise lose them.
   */
  add(file: OutputFile, replaces: string): void {
    this.staged.unshift({ file, replaces });
  }

  async commit(): Promise<void> {
    for (const { file, replaces } of this.staged) await file.commit({ isDurable: true, replaces });
  }

  discard(): void {
    for (const { file } of this.staged) file.discard();
  }
}
