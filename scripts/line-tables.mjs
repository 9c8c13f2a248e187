// Blanks the file and line tables of a Go wasm binary, which no linker flag removes and which
// compress badly. Stack traces keep their function names, and a repro link gives the lines natively.
// The layout is that of pcHeader and _func in Go's runtime; under any other magic number, nothing is done.

const magic = Buffer.from([0xf1, 0xff, 0xff, 0xff, 0, 0, 1, 8]);
const header = { functions: 8, tables: 56, index: 64 };
const func = { stack: 16, file: 20, line: 24, otherCount: 28, others: 44 };

/**
 * Returns the data segments, as views of the binary.
 * @param {Buffer} wasm
 */
function dataSegments(wasm) {
  let at = 8;
  const number = () => {
    let value = 0;
    for (let scale = 1, more = true; more; scale *= 128) {
      const byte = wasm.readUInt8(at++);
      value += (byte & 127) * scale;
      more = byte > 127;
    }
    return value;
  };
  const dataSection = 11;
  while (number() !== dataSection) at = number() + at;
  number();
  return Array.from({ length: number() }, () => {
    // A segment is: its kind, i32.const, the address, end, and then the bytes.
    at += 2;
    const address = number();
    at++;
    const length = number();
    return { address, bytes: wasm.subarray(at, (at += length)) };
  });
}

/**
 * Returns where a table of varint pairs ends: at a zero that is not the first value.
 * @param {Buffer} memory
 * @param {number} start
 */
function tableEnd(memory, start) {
  let at = start;
  do {
    for (let varints = 0; varints < 2; ) if (memory.readUInt8(at++) < 128) varints++;
  } while (memory[at] !== 0);
  return at;
}

/** @param {Buffer} memory */
function blankTables(memory) {
  const start = memory.indexOf(magic);
  if (start < 0) return;
  const word = (/** @type {number} */ at) => memory.readUInt32LE(at);
  const [tables, index] = [start + word(start + header.tables), start + word(start + header.index)];
  /** @type {Set<number>} */
  const unwanted = new Set();
  // The linker stores equal tables once, so a line table may also be one that the collector needs.
  const needed = new Set([0]);
  for (let i = 0; i < word(start + header.functions); i++) {
    const entry = index + word(index + 8 * i + 4);
    needed.add(word(entry + func.stack));
    for (let j = 0; j < word(entry + func.otherCount); j++) needed.add(word(entry + func.others + 4 * j));
    unwanted.add(word(entry + func.file)).add(word(entry + func.line));
    memory.fill(0, entry + func.file, entry + func.line + 4);
  }
  for (const table of unwanted) {
    if (!needed.has(table)) memory.fill(0, tables + table, tableEnd(memory, tables + table));
  }
}

/**
 * Changes the binary in place, and returns it. Doing so twice does no harm.
 * @param {Buffer} wasm
 */
export function blankLineTables(wasm) {
  const segments = dataSegments(wasm);
  const memory = Buffer.alloc(segments.reduce((end, { address, bytes }) => Math.max(end, address + bytes.length), 0));
  for (const { address, bytes } of segments) bytes.copy(memory, address);
  blankTables(memory);
  for (const { address, bytes } of segments) memory.copy(bytes, 0, address);
  return wasm;
}
