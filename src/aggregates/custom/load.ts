import { statSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { messageOf, usageError, withPath } from '../../base/errors.js';
import { BUILT_INS, STATISTICS, withBuiltIns, type Registry } from '../registry.js';
import { combinerOf, type Combiner } from './combiner.js';
import { customAggregate } from './state.js';

const FORMS = '{createCombiner, mergeValue, mergeCombiners}, {zeroValue, seqOp, combOp} or {reduce}';
const RESERVED = ['share', 'top', 'bottom', 'describe', 'merge', 'verify', 'completion', 'help'];

/** The combiners that an ES module exports, by name. */
export async function loadCombiners(path: string): Promise<Map<string, Combiner>> {
  // Node keeps a module by its address, and a new worker would load a later version than this thread has.
  const { mtimeMs, size } = withPath(path, () => statSync(path));
  let exports: Record<string, unknown>;
  try {
    exports = (await import(`${pathToFileURL(path).href}?${mtimeMs}-${size}`)) as Record<string, unknown>;
  } catch (error) {
    throw usageError(`${path}: ${messageOf(error)}`, '--aggregator takes an ES module, such as a .mjs file');
  }
  return combinersOf(exports, path);
}

/** `origin` is what messages call the exports. */
function combinersOf(exports: object, origin: string): Map<string, Combiner> {
  const combiners = new Map<string, Combiner>();
  for (const [name, definition] of Object.entries(exports)) {
    if (name === 'default') continue;
    const isBuiltIn = BUILT_INS.has(name.toLowerCase()) && !STATISTICS.has(name.toLowerCase());
    if (isBuiltIn || RESERVED.includes(name)) {
      throw usageError(`${origin}: "${name}" is the name of a built-in`, 'export it under another name');
    }
    const combiner = combinerOf(definition);
    if (!combiner) throw usageError(`${origin}: the export "${name}" is not an aggregate`, `each must be ${FORMS}`);
    combiners.set(name, combiner);
  }
  if (combiners.size === 0) throw usageError(`${origin} has no named export`, `each must be ${FORMS}`);
  return combiners;
}

/** The built-in aggregates, and those of the module at `path` if there is one. */
export async function loadRegistry(path?: string): Promise<Registry> {
  return path === undefined ? BUILT_INS : withCustoms(await loadCombiners(path));
}

/** The same for an object that holds what such a module would export. */
export function registryOf(definitions: object): Registry {
  return withCustoms(combinersOf(definitions, 'aggregator'));
}

function withCustoms(customs: Map<string, Combiner>): Registry {
  return withBuiltIns([...customs].map(([name, combiner]) => [name, customAggregate(name, combiner)]));
}
