// Turns Go's forward jumps into plain branches, which are smaller and faster.
//
// So that a goroutine can resume after any call, Go lays a function out as
//
//     block  loop  block … block  local.get 0  br_table …  end  ⟨code⟩  end  ⟨code⟩ …  end  end
//
// and jumps with `i32.const K  local.set 0  br ⟨the loop⟩`, from where the table leads to the end of
// some block. If that block is still open, as it is for every jump forward, a branch to it goes to the
// same place. Local 0 need not be set then: only the table reads it, and each way there sets it anew.
import { instruction, op, opensBlock } from './binary.mjs';

/** @typedef {import('./binary.mjs').Instruction} Instruction */

const resumePoint = 0;

/**
 * Describes the head of a function, if it has the layout above. A block is named by its level: the
 * number of blocks around it.
 * @param {Instruction[]} code
 */
function headOf(code) {
  const head = code.slice(code.findIndex(opensBlock));
  const levels = head.findIndex(({ opcode }) => opcode !== op.block && opcode !== op.loop);
  const loop = head.findIndex(({ opcode }) => opcode !== op.block);
  const [read, table] = [head[levels], head[levels + 1]];
  if (loop === levels || read?.opcode !== op.localGet || read.operands[0] !== resumePoint || table?.opcode !== op.brTable) return null;
  return { levels, loop, targets: table.operands.map((depth) => levels - 1 - depth) };
}

/**
 * Returns K if some code ends with `i32.const K  local.set 0`.
 * @param {Instruction[]} code
 */
function chosenPoint(code) {
  const [constant, set] = [code.at(-2), code.at(-1)];
  return constant?.opcode === op.i32Const && set?.opcode === op.localSet && set.operands[0] === resumePoint ? constant.operands[0] : undefined;
}

/** @param {import('./binary.mjs').Body} body */
export function straightenJumps(body) {
  const head = headOf(body.code);
  if (!head) return;
  /** @type {Instruction[]} */
  const code = [];
  // Of the blocks that are open, the outermost are those left of the head.
  let [open, openOfHead] = [0, head.levels];
  for (const next of body.code) {
    const isJump = next.opcode === op.br && next.operands[0] === open - 1 - head.loop;
    const target = isJump ? head.targets[chosenPoint(code) ?? -1] : undefined;
    const [before, last] = [code.at(-2), code.at(-1)];
    if (target !== undefined && target < openOfHead) {
      code.splice(-2, 2, instruction(op.br, open - 1 - target));
    } else if (before?.opcode === op.if && last?.opcode === op.br && last.operands[0] && next.opcode === op.end) {
      code.splice(-2, 2, instruction(op.brIf, last.operands[0] - 1));
    } else {
      code.push(next);
    }
    if (opensBlock(next)) open++;
    if (next.opcode === op.end) openOfHead = Math.min(openOfHead, --open);
  }
  body.code = code;
}
