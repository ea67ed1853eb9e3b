// ---- What follows is the same for every game. ----

/** A map with no prototype, so that any key is safe to look up. */
export interface Keyed<T> {
  readonly [key: string]: T;
}

/** Which game a pack is of. */
export interface GameInfo {
  readonly id: string;
  readonly name: string;
  readonly version: string;
  /** A hash of the mechanics alone, for a save file or a lobby to compare. */
  readonly rules_hash: string;
  /** The tag of the language that the pack is translated into. */
  readonly language?: string;
}

/** A piece of text with one style. It may name a status or a keyword, or stand for an icon. */
export interface TextRun {
  readonly text: string;
  readonly status?: string;
  readonly keyword?: string;
  readonly icon?: string;
  readonly bold?: boolean;
  readonly italic?: boolean;
}

/** Both ends are included. */
export interface NumberRange {
  readonly min: number;
  readonly max: number;
}

/** What the compiler adds to an entry. */
export interface EntryMeta {
  /** A hash of all that its face is made from. */
  readonly stamp?: string;
  /** Where `cardc render` puts its face, from the pack's folder. */
  readonly image?: string;
  /** What it is worth, in the units of the game's budgets. */
  readonly price?: number;
  /** Whether the programs of all its rules have nothing opaque. Parts and older packs lack it. */
  readonly understood?: boolean;
  /** The id of its upgrade. */
  readonly upgrade?: string;
  /** The id of the entry that it is the upgrade of. */
  readonly upgrade_of?: string;
  /** In a game that uses `english`, the ids of the keywords that its rules give it. */
  readonly keywords?: readonly string[];
  /** In a game that is built on others, the id of the one that defines it. */
  readonly package?: string;
  /** By field, the runs of each text field that has markup. */
  readonly runs?: Keyed<readonly TextRun[]>;
}

export type PackFault = "foreign" | "newer" | "truncated" | "altered" | "malformed" | "other-game";

/** Why bytes could not be read as a pack. */
export class PackError extends Error {
  readonly fault: PackFault;

  constructor(fault: PackFault, message: string) {
    super(message);
    this.fault = fault;
  }
}

const MAGIC = [0x43, 0x50, 0x41, 0x4b];
const FORMAT = 1;
const HEADER_BYTES = 44;
const MAX_DEPTH = 120;

/**
 * Verifies any game's pack, and returns its whole payload: the value of its JSON twin.
 * @throws {PackError}
 */
export function decodePack(source: Uint8Array | ArrayBuffer): unknown {
  const bytes = ArrayBuffer.isView(source) ? source : new Uint8Array(source);
  const header = viewOf(bytes);
  const format = bytes.length < 8 ? FORMAT : header.getUint32(4, true);
  if (format === 0 || bytes.subarray(0, 4).some((byte, at) => byte !== MAGIC[at])) {
    throw new PackError("foreign", "this is not a cardc pack");
  }
  if (format > FORMAT) {
    const message = `this pack has format ${format}, and this reader knows up to ${FORMAT}`;
    throw new PackError("newer", message);
  }
  const payload = bytes.subarray(HEADER_BYTES);
  if (bytes.length < HEADER_BYTES || payload.length < header.getUint32(8, true)) {
    throw new PackError("truncated", "this pack is cut short");
  }
  const isChanged = (word: number, at: number) => word !== header.getUint32(12 + 4 * at);
  if (payload.length > header.getUint32(8, true) || sha256(payload).some(isChanged)) {
    throw new PackError("altered", "this pack was altered after it was written");
  }
  return new PayloadReader(payload).whole();
}

function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

// Node and browsers both have it, and this spares the file their type libraries.
declare const TextDecoder: new (
  label: string,
  options: { ignoreBOM: boolean },
) => { decode(bytes: Uint8Array): string };

/** Reads the part of MessagePack that a pack uses. */
class PayloadReader {
  private readonly bytes: Uint8Array;
  private readonly view: DataView;
  private readonly utf8 = new TextDecoder("utf-8", { ignoreBOM: true });
  private at = 0;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
    this.view = viewOf(bytes);
  }

  whole(): unknown {
    const value = this.value(1);
    if (this.at < this.bytes.length) throw malformed("bytes follow its value");
    if (typeof value !== "object" || value === null) throw malformed("it is not a map");
    return value;
  }

  private value(depth: number): unknown {
    const tag = this.unsigned(1);
    if (tag < 0x80) return tag;
    if (tag < 0x90) return this.map(tag - 0x80, depth);
    if (tag < 0xa0) return this.list(tag - 0x90, depth);
    if (tag < 0xc0) return this.text(tag - 0xa0);
    if (tag >= 0xe0) return tag - 0x100;
    if (tag === 0xc0) return null;
    if (tag === 0xc2 || tag === 0xc3) return tag === 0xc3;
    if (tag === 0xca) return this.view.getFloat32(this.take(4));
    if (tag === 0xcb) return this.view.getFloat64(this.take(8));
    if (tag >= 0xde) return this.map(this.unsigned(2 << (tag - 0xde)), depth);
    if (tag >= 0xdc) return this.list(this.unsigned(2 << (tag - 0xdc)), depth);
    if (tag >= 0xd9) return this.text(this.unsigned(1 << (tag - 0xd9)));
    if (tag >= 0xd0 && tag <= 0xd3) return this.signed(1 << (tag - 0xd0));
    if (tag >= 0xcc && tag <= 0xcf) return this.unsigned(1 << (tag - 0xcc));
    throw malformed("it holds a type that no pack has");
  }

  private map(length: number, depth: number): unknown {
    if (depth > MAX_DEPTH) throw malformed("it nests too deeply");
    const map = Object.create(null) as { [key: string]: unknown };
    for (let left = length; left > 0; left--) {
      const key = this.value(depth + 1);
      if (typeof key !== "string") throw malformed("a key is not text");
      map[key] = this.value(depth + 1);
    }
    return map;
  }

  private list(length: number, depth: number): unknown {
    if (depth > MAX_DEPTH) throw malformed("it nests too deeply");
    const items: unknown[] = [];
    while (items.length < length) items.push(this.value(depth + 1));
    return items;
  }

  private text(length: number): string {
    const start = this.take(length);
    return this.utf8.decode(this.bytes.subarray(start, start + length));
  }

  private signed(size: number): number {
    return this.unsigned(size - 1, this.view.getInt8(this.take(1)));
  }

  private unsigned(size: number, high = 0): number {
    let number = high;
    for (let at = this.take(size); at < this.at; at++) {
      number = number * 256 + this.view.getUint8(at);
    }
    return number;
  }

  /** Moves past some bytes, and returns where they start. */
  private take(size: number): number {
    if (size > this.bytes.length - this.at) throw malformed("it ends inside a value");
    this.at += size;
    return this.at - size;
  }
}

function malformed(why: string): PackError {
  return new PackError("malformed", `this pack's payload is malformed: ${why}`);
}

/** SHA-256, as eight words. The browser's own is missing on pages that are served over HTTP. */
function sha256(bytes: Uint8Array): Uint32Array {
  const primes: number[] = [];
  for (let n = 2; primes.length < 64; n++) {
    if (primes.every((prime) => n % prime !== 0)) primes.push(n);
  }
  const fraction = (root: number) => (root % 1) * 2 ** 32;
  const rounds = Uint32Array.from(primes, (prime) => fraction(Math.cbrt(prime)));
  const hash = Uint32Array.from(primes.slice(0, 8), (prime) => fraction(Math.sqrt(prime)));

  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / 64) * 64);
  const blocks = viewOf(padded);
  padded.set(bytes);
  padded[bytes.length] = 0x80;
  blocks.setUint32(padded.length - 8, bytes.length / 2 ** 29);
  blocks.setUint32(padded.length - 4, bytes.length * 8);

  const turn = (word: number, by: number) => (word >>> by) | (word << (32 - by));
  const words = new Uint32Array(64);
  for (let start = 0; start < padded.length; start += 64) {
    for (let at = 0; at < 16; at++) words[at] = blocks.getUint32(start + 4 * at);
    for (let at = 16; at < 64; at++) {
      const [far, near] = [words[at - 15]!, words[at - 2]!];
      const mixedFar = turn(far, 7) ^ turn(far, 18) ^ (far >>> 3);
      const mixedNear = turn(near, 17) ^ turn(near, 19) ^ (near >>> 10);
      words[at] = words[at - 16]! + mixedFar + words[at - 7]! + mixedNear;
    }
    let [a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0] = Array.from(hash);
    for (let at = 0; at < 64; at++) {
      const choice = (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g));
      const majority = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      const sum = h + choice + rounds[at]! + words[at]!;
      [a, b, c, d, e, f, g, h] = [(sum + majority) | 0, a, b, c, (d + sum) | 0, e, f, g];
    }
    [a, b, c, d, e, f, g, h].forEach((word, at) => (hash[at] = hash[at]! + word));
  }
  return hash;
}
