// Spells Go's calls so that they differ in fewer bytes, which makes them compress better. A call is
//
//     … global.set ⟨SP⟩  local.get ⟨SP⟩  i64.const ⟨return address⟩  i64.store  …  call F  …  br_if ⟨out⟩
//
// where the branch leaves the function if the goroutine is being switched.
import { instruction, op, opensBlock, type } from './binary.mjs';

/** @typedef {import('./binary.mjs').Body} Body */

const returnOneIf = [instruction(op.if, type.none), instruction(op.i32Const, 1), instruction(op.return), instruction(op.end)];

/**
 * Replaces each conditional branch to a closing `end  i32.const 1  end`, whose depth differs from
 * call to call, with a conditional return of 1.
 * @param {Body} body
 */
export function returnInPlace(body) {
  const [blockEnd, result] = body.code.slice(-3);
  if (blockEnd?.opcode !== op.end || result?.opcode !== op.i32Const || result.operands[0] !== 1) return;
  const outermost = body.code.findIndex(opensBlock);
  if (body.code[outermost]?.opcode !== op.block) return;
  let open = 0;
  body.code = body.code.flatMap((next) => {
    if (opensBlock(next)) open++;
    if (next.opcode === op.end) open--;
    return next.opcode === op.brIf && next.operands[0] === open - 1 ? returnOneIf : next;
  });
}

/** A return address has the function's number above 16 bits for the place in it. */
const places = 1 << 16;

/** The local that gets the function's own address: the first after the one parameter of a Go function. */
const baseLocal = 1;

/**
 * Writes each return address as the function's address, kept in a local, plus a small number. The
 * browser's optimising compiler folds the sum again.
 * @param {Body} body
 */
export function shareReturnAddress(body) {
  const { code } = body;
  const addresses = code.filter(({ opcode }, i) => opcode === op.i64Const && code[i - 2]?.opcode === op.globalSet && code[i + 1]?.opcode === op.i64Store);
  const base = places * Math.floor((addresses[0]?.operands[0] ?? 0) / places);
  const shared = new Set(addresses.filter(({ operands: [address = 0] }) => base <= address && address < base + places));
  if (shared.size < 2 || !resumes(body)) return;
  const changed = code.flatMap((next) => {
    const [operand = 0] = next.operands;
    if (shared.has(next)) return [instruction(op.localGet, baseLocal), instruction(op.i64Const, operand - base), instruction(op.i64Add)];
    const usesLocal = next.opcode === op.localGet || next.opcode === op.localSet || next.opcode === op.localTee;
    return usesLocal && operand >= baseLocal ? instruction(next.opcode, operand + 1) : next;
  });
  body.locals.unshift({ count: 1, type: type.i64 });
  body.code = [instruction(op.i64Const, base), instruction(op.localSet, baseLocal), ...changed];
}

/**
 * Tells a function with Go's calling convention from the few in assembly that have parameters of their own.
 * @param {Body} body
 */
function resumes({ code }) {
  return code.some(({ opcode }) => opcode === op.brTable);
}
