// A workbook is a zip of XML parts, which are parsed as they are unpacked.
import { posix } from 'node:path';
import { dataError, KaggError, messageOf } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import { sized } from '../../base/wording.js';
import { memberChunks, zipMembers, type ZipMember } from '../../storage/sources/zip.js';

export type Attributes = Partial<Record<string, string>>;

/** Hears a part's elements, by their names without any prefix. */
export interface Visitor {
  open(name: string, attributes: () => Attributes): void;
  /** `text` is what has come since the last tag. */
  close?(name: string, text: string): void;
  /** Whether the rest of the part is not needed. */
  isDone?(): boolean;
}

export interface Relationship {
  /** The last word of its type, as in `worksheet`. */
  type: string;
  path: string;
}

const LONGEST_TEXT_BYTES = 16 * 2 ** 20;
const ENTITIES: Partial<Record<string, string>> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

export class Parts {
  private constructor(
    readonly name: string,
    private readonly fd: number,
    private readonly members: Map<string, ZipMember>,
  ) {}

  static async open(name: string, fd: number): Promise<Parts> {
    const members = [...(await zipMembers(fd, name))];
    return new Parts(name, fd, new Map(members.map(([path, member]) => [path.toLowerCase(), member])));
  }

  /** The parts that a part points to, by their ids. The package itself is the part with no path. */
  async relationships(path: string): Promise<Map<string, Relationship>> {
    const folder = posix.dirname(`/${path}`);
    const found = new Map<string, Relationship>();
    await this.visit(posix.join(folder, '_rels', `${posix.basename(path)}.rels`).slice(1), {
      open(name, attributes) {
        if (name !== 'Relationship') return;
        const { Id = '', Type = '', Target = '' } = attributes();
        found.set(Id, { type: posix.basename(Type), path: posix.resolve(folder, decoded(Target)).slice(1) });
      },
    });
    return found;
  }

  async visit(path: string, visitor: Visitor, limit = LIMITS.workbookPartBytes): Promise<void> {
    const member = this.members.get(path.toLowerCase());
    if (!member) throw this.damage(`it has no ${path}`);
    if (member.size > limit) throw this.oversize(`${path} unpacks to ${sized(member.size)}`, limit);
    let text = '';
    let bytesSinceTag = 0;
    const parser = new (await import('saxen')).Parser()
      .on('openTag', (name, attributes) => {
        text = '';
        bytesSinceTag = 0;
        visitor.open(localName(name), attributes);
      })
      .on('text', (more) => (text += decoded(more)))
      .on('cdata', (more) => (text += more))
      .on('closeTag', (name) => visitor.close?.(localName(name), text));
    const decoder = new TextDecoder('utf-8', { fatal: true });
    try {
      for await (const chunk of memberChunks(this.fd, member, this.name)) {
        if (bytesSinceTag > LONGEST_TEXT_BYTES) throw new Error('a text is longer than any cell');
        bytesSinceTag += chunk.length;
        parser.write(decoder.decode(chunk, { stream: true }));
        if (visitor.isDone?.()) return;
      }
      parser.end();
    } catch (error) {
      throw error instanceof KaggError ? error : this.damage(`${path}: ${messageOf(error)}`);
    }
  }

  oversize(what: string, limit: number): KaggError {
    const reason = `${this.name}: ${what}, past a workbook's limit of ${sized(limit)}`;
    return dataError({ reason, hint: 'save the sheet as CSV' });
  }

  private damage(cause: string): KaggError {
    return dataError({ reason: `${this.name}: the workbook is damaged: ${cause}` });
  }
}

function localName(name: string): string {
  return name.slice(name.indexOf(':') + 1);
}

/** The parser's own function cuts a character reference to 16 bits. */
export function decoded(xml: string): string {
  if (!/[&\r]/.test(xml)) return xml;
  return xml
    .replace(/\r\n?/g, '\n')
    .replace(/&(#?)(\w+);/g, (whole, isCode, name: string) =>
      isCode ? String.fromCodePoint(Number(`0${name}`)) : (ENTITIES[name] ?? whole),
    );
}
