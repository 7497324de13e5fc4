import { grown, taken } from '../../base/arrays.js';

/** The row that each slot is to get when a batch ends. A slot may change hands many times, but is written once. */
export class Pending {
  private slots: number[] = [];
  private rowOfSlot = new Int32Array(0);

  assign(slot: number, row: number): void {
    if (slot >= this.rowOfSlot.length) this.rowOfSlot = grown(this.rowOfSlot, slot + 1, -1);
    if (this.rowOfSlot[slot] < 0) this.slots.push(slot);
    this.rowOfSlot[slot] = row;
  }

  drain(): { slots: Int32Array; rows: Int32Array } {
    const slots = Int32Array.from(this.slots);
    const rows = taken(this.rowOfSlot, slots);
    for (const slot of this.slots) this.rowOfSlot[slot] = -1;
    this.slots = [];
    return { slots, rows };
  }
}
