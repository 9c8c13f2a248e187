// Blanks what only Go's stack traces read, which no linker flag removes and which compresses badly:
// files, lines, arguments and inlined calls. A trace still names each function on the stack.
// The offsets are those of pcHeader, moduledata and _func in the runtime of the Go named below.

export const knownGo = /^go1\.26\b/;

const magic = Buffer.from([0xf1, 0xff, 0xff, 0xff, 0, 0, 1, 8]);
const header = { functions: 8, names: 32, units: 40, pcTables: 56, index: 64 };
const moduleData = { funcData: 320 };
const func = { name: 4, stackTable: 16, fileTable: 20, lineTable: 24, pcTableCount: 28, unit: 32, startLine: 36, funcDataCount: 43, pcTables: 44 };

/** By their PCDATA numbers: unsafe points, which wasm never asks for, inlined calls and live arguments. */
const unwantedPCTables = [0, 2, 3];
/** By their FUNCDATA numbers: inlined calls, two on arguments, and wrapped functions. */
const unwantedFuncData = [3, 5, 6, 7];

/** An area of entries, which functions refer to by offset. The linker stores equal entries once. */
class Area {
  /** @type {Map<number, boolean>} */
  #needed = new Map();

  /**
   * @param {Buffer} memory
   * @param {number} start
   * @param {number} none the offset that stands for no entry
   */
  constructor(memory, start, none) {
    this.memory = memory;
    this.start = start;
    this.none = none;
  }

  /**
   * Notes the reference at an address, and removes it unless it is needed.
   * @param {number} address
   * @param {boolean} needed
   */
  refer(address, needed) {
    const offset = this.memory.readUInt32LE(address);
    if (offset !== this.none) this.#needed.set(offset, needed || this.#needed.get(offset) === true);
    if (!needed) this.memory.writeUInt32LE(this.none, address);
  }

  /** Blanks the entries that nothing needs. Each reaches to the next, so the last stays. */
  blank() {
    const offsets = [...this.#needed.keys()].sort((a, b) => a - b);
    offsets.forEach((offset, i) => {
      if (!this.#needed.get(offset)) this.memory.fill(0, this.start + offset, this.start + (offsets[i + 1] ?? offset));
    });
  }
}

/**
 * Finds moduledata, which begins with the addresses of the header and of the names.
 * @param {Buffer} memory
 * @param {number[]} addresses
 */
function findModuleData(memory, ...addresses) {
  const found = memory.indexOf(Buffer.from(BigUint64Array.from(addresses, BigInt).buffer));
  if (found < 0) throw new Error('This Go lays out moduledata in a way that scripts/wasm/tables.mjs does not know.');
  return found;
}

/**
 * Blanks the names of functions that exist only inlined.
 * @param {Buffer} names
 * @param {Set<number>} needed
 */
function blankNames(names, needed) {
  for (let at = 0, end; (end = names.indexOf(0, at)) >= 0; at = end + 1) {
    if (!needed.has(at)) names.fill(0, at, end);
  }
}

/** @param {Buffer} memory */
export function blankTraceTables(memory) {
  const word = (/** @type {number} */ address) => memory.readUInt32LE(address);
  const start = memory.indexOf(magic);
  const part = (/** @type {keyof header} */ name) => start + word(start + header[name]);
  const pcTables = new Area(memory, part('pcTables'), 0);
  const funcData = new Area(memory, word(findModuleData(memory, start, part('names')) + moduleData.funcData), 0xffffffff);
  /** @type {Set<number>} */
  const names = new Set();
  for (let i = 0; i < word(start + header.functions); i++) {
    const entry = part('index') + word(part('index') + 8 * i + 4);
    names.add(word(entry + func.name));
    memory.fill(0, entry + func.unit, entry + func.startLine + 4);
    pcTables.refer(entry + func.stackTable, true);
    pcTables.refer(entry + func.fileTable, false);
    pcTables.refer(entry + func.lineTable, false);
    let address = entry + func.pcTables;
    for (let n = 0; n < word(entry + func.pcTableCount); n++, address += 4) pcTables.refer(address, !unwantedPCTables.includes(n));
    for (let n = 0; n < memory.readUInt8(entry + func.funcDataCount); n++, address += 4) funcData.refer(address, !unwantedFuncData.includes(n));
  }
  pcTables.blank();
  funcData.blank();
  blankNames(memory.subarray(part('names'), part('units')), names);
  // The tables of compilation units and of file names lie between these.
  memory.fill(0, part('units'), part('pcTables'));
}
