import { passOverRefusal } from '../../base/errors.js';
import type { Context } from '../../formats/contract.js';
import { firstLineOf } from '../../formats/text/opening.js';
import type { Found } from '../../storage/sources/folders.js';
import type { OpenInput } from '../../storage/sources/open.js';
import { HEAD_BYTES } from '../../storage/sources/options.js';
import { headOf, type Opened } from './binding.js';

/** Inputs after the first stand in for the rest of a joined head, until there are so many, or so much text. */
const LEADING = { count: 64, bytes: 2 * HEAD_BYTES };

/** A run's inputs, in order. */
export class Inputs {
  readonly paths: string[];
  /** The stored size of each, where that is known. Only those can be opened twice, or by another thread. */
  readonly sizes: (number | undefined)[];

  constructor(
    found: readonly Found[],
    readonly context: Context,
    private readonly opener: (path: string) => Promise<OpenInput>,
  ) {
    this.paths = found.map(({ path }) => path);
    this.sizes = found.map(({ size }) => size);
  }

  open(index: number, context = this.context): Promise<Opened> {
    return headOf(this.opener(this.paths[index]), context);
  }

  /** The first that has anything in it, or else the last. */
  async first(): Promise<Opened & { index: number }> {
    for (let index = 0; ; index++) {
      const opened = await this.open(index);
      const { input, isEmpty } = opened.head;
      if (!isEmpty) this.context.first = { name: input.name, line: firstLineOf(input) };
      if (!isEmpty || index === this.paths.length - 1) return { ...opened, index };
      opened.close();
    }
  }

  /** A look at the files that follow the first. Their notices and refusals wait until they are read. */
  async following({ index, head }: Opened & { index: number }): Promise<Opened[]> {
    const quiet = { ...this.context, notify: () => undefined };
    const end = Math.min(index + LEADING.count, this.paths.length);
    const found: Opened[] = [];
    for (let next = index + 1, bytes = head.input.head.length; next < end && bytes < LEADING.bytes; next++) {
      if (this.sizes[next] === undefined) continue;
      const opened = await this.open(next, quiet).catch(passOverRefusal);
      if (!opened) break;
      bytes += opened.head.input.head.length;
      if (opened.head.isEmpty) opened.close();
      else found.push(opened);
    }
    return found;
  }
}
