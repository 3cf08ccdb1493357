// Adds functions and globals to a WebAssembly binary. All that is there keeps its index, so no code needs rewriting.

const SECTION = { type: 1, import: 2, function: 3, global: 6, export: 7, code: 10 };
const KIND = { function: 0, table: 1, memory: 2, global: 3 };
const FUNCTION_TYPE = 0x60;
export const I32 = 0x7f;

export interface Signature {
  parameters: number[];
  results: number[];
}

/** LEB128. The signed form of a number that is not negative is also a valid unsigned one. */
export function encodeNumber(value: number): number[] {
  return value < 0x40 ? [value] : [(value & 0x7f) | 0x80, ...encodeNumber(value >>> 7)];
}

const sized = (bytes: Uint8Array | number[]): Buffer =>
  Buffer.concat([Buffer.from(encodeNumber(bytes.length)), Buffer.from(bytes)]);

export class Reader {
  #offset = 0;

  constructor(private readonly bytes: Buffer) {}

  get rest(): Buffer {
    return this.bytes.subarray(this.#offset);
  }

  byte(): number {
    return this.bytes.readUInt8(this.#offset++);
  }

  number(): number {
    const byte = this.byte();
    return byte < 0x80 ? byte : byte - 0x80 + this.number() * 0x80;
  }

  /** Bytes that follow their length. */
  sized(): Buffer {
    const length = this.number();
    this.#offset += length;
    return this.bytes.subarray(this.#offset - length, this.#offset);
  }

  list<Item>(read: (reader: Reader) => Item): Item[] {
    return Array.from({ length: this.number() }, () => read(this));
  }
}

function readSignature(reader: Reader): Signature {
  if (reader.byte() !== FUNCTION_TYPE) throw new Error('The module has a type that is not a function');
  return { parameters: [...reader.sized()], results: [...reader.sized()] };
}

function readImportKind(reader: Reader): number {
  reader.sized();
  reader.sized();
  const kind = reader.byte();
  if (kind !== KIND.function && kind !== KIND.global) throw new Error('The module imports a table, memory or tag');
  reader.number();
  if (kind === KIND.global) reader.byte();
  return kind;
}

function readExport(reader: Reader): [string, number] {
  const name = reader.sized().toString();
  reader.byte();
  return [name, reader.number()];
}

export class WasmModule {
  readonly #header: Buffer;
  readonly #sections: [id: number, content: Buffer][] = [];
  readonly #added = new Map<number, Buffer[]>();
  readonly #signatures: Signature[];
  readonly #exports: Map<string, number>;
  /** The type and the body of each function that is not imported, by its index. */
  readonly #functions = new Map<number, { type: number; body: Buffer }>();
  #nextFunction: number;
  #nextGlobal: number;

  constructor(binary: Buffer) {
    this.#header = binary.subarray(0, 8);
    const reader = new Reader(binary.subarray(8));
    while (reader.rest.length > 0) this.#sections.push([reader.byte(), reader.sized()]);
    this.#signatures = this.#read(SECTION.type).list(readSignature);
    this.#exports = new Map(this.#read(SECTION.export).list(readExport));
    const imports = this.#read(SECTION.import).list(readImportKind);
    this.#nextFunction = imports.filter((kind) => kind === KIND.function).length;
    this.#nextGlobal = imports.filter((kind) => kind === KIND.global).length + this.#read(SECTION.global).number();
    const types = this.#read(SECTION.function);
    types.number();
    for (const body of this.#read(SECTION.code).list((code) => code.sized()))
      this.#functions.set(this.#nextFunction++, { type: types.number(), body });
  }

  exported(name: string): number {
    return this.#exports.get(name) ?? missing(name);
  }

  function(index: number): Signature & { type: number; body: Buffer } {
    const found = this.#functions.get(index) ?? missing(`function ${index}`);
    return { ...found, ...(this.#signatures[found.type] ?? missing(`type ${found.type}`)) };
  }

  functionsHolding(code: number[]): number[] {
    const wanted = Buffer.from(code);
    return [...this.#functions].filter(([, { body }]) => body.includes(wanted)).map(([index]) => index);
  }

  addType(signature: Signature): number {
    this.#add(SECTION.type, [FUNCTION_TYPE, ...sized(signature.parameters), ...sized(signature.results)]);
    return this.#signatures.push(signature) - 1;
  }

  /** A mutable i32 that starts as zero. */
  addGlobal(name: string): number {
    this.#add(SECTION.global, [I32, 1, 0x41, 0, 0x0b]);
    this.#add(SECTION.export, [...sized(Buffer.from(name)), KIND.global, ...encodeNumber(this.#nextGlobal)]);
    return this.#nextGlobal++;
  }

  /** Moves a function's code to a new one, exported as `name`, and gives its callers `wrapper`'s body instead. */
  wrap(index: number, name: string, wrapper: (original: number) => number[]): void {
    const { type, body } = this.function(index);
    const original = this.#nextFunction++;
    this.#functions.set(original, { type, body });
    this.#functions.set(index, { type, body: Buffer.from(wrapper(original)) });
    this.#add(SECTION.function, encodeNumber(type));
    this.#add(SECTION.export, [...sized(Buffer.from(name)), KIND.function, ...encodeNumber(original)]);
  }

  toBinary(): Buffer {
    const sections = this.#sections.flatMap(([id, content]) => [Buffer.of(id), sized(this.#edited(id, content))]);
    return Buffer.concat([this.#header, ...sections]);
  }

  #edited(id: number, content: Buffer): Buffer {
    if (id === SECTION.code) {
      const bodies = [...this.#functions.values()].map(({ body }) => sized(body));
      return Buffer.concat([Buffer.from(encodeNumber(bodies.length)), ...bodies]);
    }
    const added = this.#added.get(id);
    if (!added) return content;
    const reader = new Reader(content);
    return Buffer.concat([Buffer.from(encodeNumber(reader.number() + added.length)), reader.rest, ...added]);
  }

  #add(section: number, entry: number[]): void {
    this.#added.set(section, [...(this.#added.get(section) ?? []), Buffer.from(entry)]);
  }

  #read(section: number): Reader {
    return new Reader(this.#sections.find(([id]) => id === section)?.[1] ?? missing(`section ${section}`));
  }
}

function missing(what: string): never {
  throw new Error(`The WebAssembly module has no ${what}`);
}
