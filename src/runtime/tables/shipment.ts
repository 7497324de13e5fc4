import type { GroupTable, Piece } from './group-table.js';
import { KeyCensus, type Sampled } from './key-census.js';
import { split } from './parts.js';

/** One partition's combiners on their way to the main thread: whole, or else already split into parts. */
export type Shipment = Piece | { pieces: [number, Piece][]; census: Sampled; intake: number };

/** So many keys, with so few rows each, are a sign of more keys than one thread should merge. */
const MANY_KEYS = 16_000;
const FEW_ROWS = 1.3;

export function shipmentOf(table: GroupTable): Shipment {
  const { size, intake } = table;
  if (size < MANY_KEYS || intake > FEW_ROWS * size) return table.save();
  const census = new KeyCensus();
  return { pieces: [...split(table, 0, census)], census: census.save(), intake };
}
