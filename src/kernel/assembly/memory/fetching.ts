// WebAssembly cannot prefetch, so these read memory that is about to be needed.

/** Without a use for what is read, the loops would be optimised away. */
const SINK = memory.data(8, 8);

/** Reads a byte at each of some addresses, eight at a time, in so few instructions that many cache misses overlap. */
export function fetch(addresses: usize, count: usize): void {
  const end = addresses + ((count & ~7) << 2);
  let sum: u32 = 0;
  for (; addresses < end; addresses += 32)
    sum += fetchTwo(addresses) + fetchTwo(addresses + 8) + fetchTwo(addresses + 16) + fetchTwo(addresses + 24);
  store<u32>(SINK, sum);
}

// @inline
function fetchTwo(addresses: usize): u32 {
  const both = load<u64>(addresses);
  return u32(load<u8>(usize(both))) + load<u8>(usize(both >> 32));
}

/** Reads through some memory, which is several times as fast in order as at random. */
export function sweep(start: usize, size: usize): void {
  let sum: u32 = 0;
  for (let at = start; at < start + size; at += 64) sum += load<u8>(at);
  store<u32>(SINK, sum);
}
