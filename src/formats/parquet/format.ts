import { counted } from '../../base/wording.js';
import type { Format, Layout } from '../contract.js';
import { evenSplits } from '../splits.js';

export interface ParquetLayout extends Layout {
  size: number;
  rowGroups: number;
}

/** Its units are row groups, or pieces of long ones. */
export const parquet: Format<ParquetLayout> = {
  title: 'Parquet',
  extensions: ['parquet'],

  open: async (input, context) => (await import('./head.js')).openParquet(input, context),

  split: (body, { count }) => evenSplits(body, 1, count),

  reader: async (input, setting) => (await import('./reader.js')).ParquetReader.of(input, setting),

  describe: ({ rowGroups }) => ['Parquet', counted(rowGroups, 'row group')],
};
