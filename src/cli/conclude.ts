import { release } from '../runtime/reading/combine.js';
import type { Combined } from '../runtime/combined.js';
import type { Listener } from '../runtime/request.js';
import { Result } from '../runtime/finishing/result.js';
import { OutputFile } from '../storage/output-file.js';
import { usageError } from '../base/errors.js';
import { Destination } from './destination.js';
import type { Options } from './options.js';
import { ClosedPipe } from './terminal.js';

/** Prints the result of a run, or with `--save-state` saves its combiners, if the file is still what it `replaces`. */
export async function conclude(
  options: Options,
  listener: Listener,
  run: () => Promise<Combined>,
  replaces?: string,
): Promise<void> {
  const { saveState: path, output } = options;
  if (path !== undefined && output !== undefined)
    throw usageError('--save-state writes no result, so --output cannot go with it');
  const target = path === undefined ? new Destination(options, listener) : new OutputFile(path);
  const combined = await run();
  try {
    if (target instanceof OutputFile) {
      await (await import('../runtime/saved/save-state.js')).saveState(combined, target);
      await target.commit({ isDurable: true, replaces });
    } else {
      const { top, tuple } = combined.pool.job.plan;
      await target.writeResult(await Result.of(combined), combined.provenance.isJson, top && tuple[0]);
    }
    await combined.update?.commit();
    await combined.rejects?.commit();
  } catch (error) {
    if (error instanceof ClosedPipe) await Promise.all([combined.update?.commit(), combined.rejects?.commit()]);
    throw error;
  } finally {
    await release(combined);
  }
}
