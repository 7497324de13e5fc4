// Reads and writes the kernel's shared structs, by the layouts in bindings.generated.ts.
import { integersAt } from './instance.js';

export interface Struct<Field extends string> {
  bytes: number;
  offsets: Record<Field, number>;
}

export function readStruct<Field extends string>(struct: Struct<Field>, address: number): Record<Field, number> {
  const words = integersAt(address, struct.bytes / 4);
  const fields = { ...struct.offsets };
  for (const field in fields) fields[field] = words[struct.offsets[field] / 4];
  return fields;
}

/** Fields that are not given become zero. Returns the address. */
export function writeStruct<Field extends string>(
  struct: Struct<Field>,
  address: number,
  fields: Partial<Record<NoInfer<Field>, number>>,
): number {
  const words = integersAt(address, struct.bytes / 4);
  for (const field in struct.offsets) words[struct.offsets[field] / 4] = fields[field] ?? 0;
  return address;
}
