//go:build !lean

package service

import (
	"cmp"
	"strings"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/glsl"
	"github.com/selenite/selenite/compiler/internal/front/preprocess"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/pipeline"
)

func init() {
	views["preprocessed"] = sourceView((*shader).preprocessed)
	views["ast"] = sourceView(func(sh *shader) ir.Listing { return tree.Print(sh.Tree) })
}

// sourceView is a view of what happens before Top IR, which SPIR-V and IR do not go through.
func sourceView(list func(*shader) ir.Listing) func(*shader) (ir.Listing, pipeline.Report) {
	return func(sh *shader) (ir.Listing, pipeline.Report) {
		if sh.Tree == nil {
			return ir.Listing{Text: "// Only GLSL and HLSL have this view.\n"}, pipeline.Report{}
		}
		return list(sh), pipeline.Report{}
	}
}

func (sh *shader) preprocessed() ir.Listing {
	input := sh.Config.Input()
	var result *preprocess.Result
	if cmp.Or(sh.Config.Language, pipeline.GLSL) == pipeline.GLSL {
		result = glsl.Preprocess(glsl.Options{Input: input, Env: sh.Top.Env}, new(diag.List))
	} else {
		result = preprocess.Run(preprocess.Options{Input: input, HLSL: true}, new(diag.List))
	}
	listing, tokens, number := ir.Listing{Text: result.Text()}, result.Tokens, int32(0)
	for line := range strings.Lines(listing.Text) {
		var span diag.Span
		for number++; !strings.HasPrefix(line, "#") && len(tokens) > 0 && strings.TrimSpace(line) != ""; tokens = tokens[1:] {
			_, line, _ = strings.Cut(line, tokens[0].Text)
			span = span.To(tokens[0].Span)
		}
		listing.Marks = append(listing.Marks, ir.Mark{Line: number, Location: ir.Location{Span: span}})
	}
	return listing
}
