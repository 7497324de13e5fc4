/** What Excel's sheets hold. */
export const SHEET = { rows: 1_048_576, columns: 16_384, characters: 32_767, digits: 15 } as const;
