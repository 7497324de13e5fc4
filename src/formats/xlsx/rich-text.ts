/** Gathers a string from its runs, without the guides to its pronunciation. */
export class RichText {
  private text = '';
  private isInGuide = false;

  open(element: string): void {
    if (element === 'rPh') this.isInGuide = true;
  }

  close(element: string, text: string): void {
    if (element === 'rPh') this.isInGuide = false;
    if (element === 't' && !this.isInGuide) this.text += text;
  }

  take(): string {
    const { text } = this;
    this.text = '';
    return unspelt(text);
  }
}

/** A sheet spells what XML cannot hold as `_x001B_`. */
export function unspelt(text: string): string {
  return text.replace(/_x([\da-fA-F]{4})_/g, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
}
