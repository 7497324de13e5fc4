import type { Input } from '../formats/contract.js';
import { formatOf } from '../formats/registry.js';
import { openInput, type OpenInput } from '../storage/sources/open.js';
import type { SourceOptions } from '../storage/sources/options.js';

/** Opens an input that was bound elsewhere, as its readers see it. */
export async function reopen(path: string, { name, layout }: Input, options: SourceOptions): Promise<OpenInput> {
  const stored = { ...(await openInput(path, options)), name };
  const unpacking = formatOf(layout).unpack?.(stored, layout);
  return unpacking?.finally(() => stored.close()) ?? stored;
}
