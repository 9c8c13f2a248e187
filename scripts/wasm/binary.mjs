// Reads and writes as much of WebAssembly's binary format as it takes to rewrite a function or the data.

const sectionId = { code: 10, data: 11 };

export const op = {
  block: 0x02, loop: 0x03, if: 0x04, end: 0x0b, br: 0x0c, brIf: 0x0d, brTable: 0x0e, return: 0x0f,
  localGet: 0x20, localSet: 0x21, localTee: 0x22, globalSet: 0x24, i64Store: 0x37, i32Const: 0x41, i64Const: 0x42, i64Add: 0x7c,
};

export const type = { i64: 0x7e, none: 0x40 };

/** @typedef {{ opcode: number, operands: number[], bytes: Uint8Array }} Instruction */

class Reader {
  at = 0;

  /** @param {Buffer} bytes */
  constructor(bytes) {
    this.bytes = bytes;
  }

  get done() {
    return this.at >= this.bytes.length;
  }

  byte() {
    return this.bytes.readUInt8(this.at++);
  }

  /** Reads a LEB128 number. One that is negative, or too large for a double, is only skipped rightly. */
  number() {
    let value = 0;
    for (let scale = 1, more = true; more; scale *= 128) {
      const byte = this.byte();
      value += (byte & 127) * scale;
      more = byte > 127;
    }
    return value;
  }

  /** Reads a length, and returns a view of that many bytes. */
  sized() {
    const length = this.number();
    return this.bytes.subarray(this.at, (this.at += length));
  }

  /**
   * @template T
   * @param {() => T} readItem
   */
  vector(readItem) {
    return Array.from({ length: this.number() }, readItem);
  }

  /**
   * Reads an instruction of the sets that Go emits.
   * @returns {Instruction}
   */
  instruction() {
    const start = this.at;
    const opcode = this.byte();
    const operands = [];
    for (let left = this.#operandCount(opcode); left > 0; left--) operands.push(this.number());
    this.at += floatBytes[opcode] ?? 0;
    return { opcode, operands, bytes: this.bytes.subarray(start, this.at) };
  }

  /** @param {number} opcode */
  #operandCount(opcode) {
    if (opcode === op.brTable) return this.number() + 1;
    const count = opcode === prefixed ? prefixedOperands[this.number()] : operandCounts.find(({ last }) => opcode <= last)?.count;
    if (count === undefined) throw new Error(`Go emits the wasm opcode 0x${opcode.toString(16)}, which scripts/wasm/binary.mjs must learn.`);
    return count;
  }
}

/** How many numbers follow each run of opcodes, which ends with `last`. */
const operandCounts = [
  { last: 0x01, count: 0 }, // unreachable, nop
  { last: 0x04, count: 1 }, // block, loop, if
  { last: 0x05, count: 0 }, // else
  { last: 0x0a }, // exceptions
  { last: 0x0b, count: 0 }, // end
  { last: 0x0d, count: 1 }, // br, br_if
  { last: 0x0f, count: 0 }, // return
  { last: 0x10, count: 1 }, // call
  { last: 0x11, count: 2 }, // call_indirect
  { last: 0x19 }, // tail calls and references
  { last: 0x1b, count: 0 }, // drop, select
  { last: 0x1f }, // typed select, exceptions
  { last: 0x24, count: 1 }, // locals and globals
  { last: 0x27 }, // tables
  { last: 0x3e, count: 2 }, // loads and stores
  { last: 0x42, count: 1 }, // memory.size, memory.grow, integer constants
  { last: 0xc4, count: 0 }, // float constants, arithmetic
];

/** @type {Record<number, number>} */
const floatBytes = { 0x43: 4, 0x44: 8 };

/** After this opcode comes a second: eight saturating conversions, memory.init, data.drop, memory.copy, memory.fill. */
const prefixed = 0xfc;
const prefixedOperands = [0, 0, 0, 0, 0, 0, 0, 0, 2, 1, 2, 1];

/**
 * Encodes a number that is not negative as LEB128. Where the format wants it signed, the sign bit must stay clear.
 * @param {number} value
 * @returns {number[]}
 */
function leb128(value, signed = false) {
  return value < (signed ? 64 : 128) ? [value] : [(value % 128) | 128, ...leb128(Math.floor(value / 128), signed)];
}

/**
 * Makes an instruction with at most one operand.
 * @param {number} opcode
 * @param {number[]} operands
 * @returns {Instruction}
 */
export function instruction(opcode, ...operands) {
  const signed = opcode === op.i32Const || opcode === op.i64Const;
  return { opcode, operands, bytes: Buffer.from([opcode, ...operands.flatMap((operand) => leb128(operand, signed))]) };
}

/** @param {Instruction} instruction */
export const opensBlock = ({ opcode }) => opcode === op.block || opcode === op.loop || opcode === op.if;

/** @param {Buffer} bytes */
const sized = (bytes) => Buffer.concat([Buffer.from(leb128(bytes.length)), bytes]);

/** @param {Buffer[]} items */
const vector = (items) => Buffer.concat([Buffer.from(leb128(items.length)), ...items]);

/**
 * Returns a module with new content for one of its sections.
 * @param {Buffer} wasm
 * @param {number} id
 * @param {(content: Reader) => Buffer} rewrite
 */
function rewriteSection(wasm, id, rewrite) {
  const reader = new Reader(wasm);
  reader.at = '\0asm'.length + 4;
  while (reader.byte() !== id) reader.sized();
  const head = wasm.subarray(0, reader.at);
  const content = rewrite(new Reader(reader.sized()));
  return Buffer.concat([head, sized(content), wasm.subarray(reader.at)]);
}

/**
 * A function's body. Its locals come in runs of one type, and are numbered after its parameters.
 * @typedef {{ locals: { count: number, type: number }[], code: Instruction[] }} Body
 */

/**
 * Returns a module in which each function's body has been changed.
 * @param {Buffer} wasm
 * @param {(body: Body) => void} change
 */
export function rewriteFunctions(wasm, change) {
  const rewrite = (/** @type {Reader} */ reader) => {
    /** @type {Body} */
    const body = { locals: reader.vector(() => ({ count: reader.number(), type: reader.byte() })), code: [] };
    while (!reader.done) body.code.push(reader.instruction());
    change(body);
    const locals = vector(body.locals.map(({ count, type }) => Buffer.from([...leb128(count), type])));
    return sized(Buffer.concat([locals, ...body.code.map(({ bytes }) => bytes)]));
  };
  return rewriteSection(wasm, sectionId.code, (content) => vector(content.vector(() => rewrite(new Reader(content.sized())))));
}

/**
 * Returns a module whose initial memory has been changed, and is stored as one segment. Go cuts it
 * at each run of zeros, but the addresses of 100,000 segments compress far worse than the zeros do.
 * @param {Buffer} wasm
 * @param {(memory: Buffer) => void} change
 */
export function rewriteMemory(wasm, change) {
  return rewriteSection(wasm, sectionId.data, (content) => {
    // A segment is its kind, `i32.const ⟨address⟩  end`, and its bytes.
    const segments = content.vector(() => {
      const [, address = 0] = [content.byte(), content.instruction().operands[0], content.byte()];
      return { address, bytes: content.sized() };
    });
    const memory = Buffer.alloc(segments.reduce((end, { address, bytes }) => Math.max(end, address + bytes.length), 0));
    for (const { address, bytes } of segments) bytes.copy(memory, address);
    change(memory);
    return vector([Buffer.concat([Buffer.from([0, op.i32Const, 0, op.end]), sized(memory)])]);
  });
}
