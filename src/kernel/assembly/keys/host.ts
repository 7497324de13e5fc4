/**
 * Asks TypeScript for the canonical form of a key, or of a part of one: NFC, and case-folded if asked. It returns 0 if
 * that is canonical already, and else the address of a span.
 */
export declare function canonicalKey(start: usize, length: usize, foldsCase: bool): usize;
