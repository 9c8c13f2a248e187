package spirv

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/spv"
	"github.com/selenite/selenite/compiler/internal/types"
)

// The instructions before the first function, which are read in order.

func (r *reader) readDeclarations() {
	r.readSource()
	// A specialisation constant's op is read as code, into a function of its own.
	r.frame = newFrame(ir.NewFunc("", types.VoidType))
	r.b.Region = r.b.Func.Body
	for i := range r.declarations {
		r.in = &r.declarations[i]
		switch op := r.in.Op; {
		case spv.OpTypeVoid <= op && op <= spv.OpTypeStruct || op == spv.OpTypePointer:
			r.declareType()
		case spv.OpConstantTrue <= op && op <= spv.OpSpecConstantOp:
			r.declareConstant()
		case op == spv.OpVariable:
			r.declareVariable()
		case op == spv.OpExtInst:
			r.require(r.isNonSemantic(), "is outside any function")
		case !isDirective(op):
			r.fail("%s is not supported outside a function", op)
		}
	}
	r.declarePerVertexBlocks()
}

// isDirective reports whether an instruction outside functions declares nothing that must be read in order.
func isDirective(op spv.Op) bool {
	return op <= spv.OpCapability || spv.OpDecorate <= op && op <= spv.OpGroupMemberDecorate || slices.Contains([]spv.Op{spv.OpTypeFunction,
		spv.OpNoLine, spv.OpModuleProcessed, spv.OpExecutionModeId, spv.OpDecorateId, spv.OpDecorateString, spv.OpMemberDecorateString}, op)
}
