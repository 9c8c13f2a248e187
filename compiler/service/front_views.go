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
	return listTokens(result)
}

// listTokens marks each line of preprocessed text with the source of the tokens on it. A directive has none.
func listTokens(result *preprocess.Result) ir.Listing {
	listing, tokens := ir.Listing{Text: result.Text()}, result.Tokens
	for rest := range strings.Lines(listing.Text) {
		var span diag.Span
		for !strings.HasPrefix(rest, "#") && len(tokens) > 0 && strings.TrimSpace(rest) != "" {
			_, rest, _ = strings.Cut(rest, tokens[0].Text)
			span, tokens = span.To(tokens[0].Span), tokens[1:]
		}
		listing.Marks = append(listing.Marks, ir.Mark{Line: int32(len(listing.Marks) + 1), Location: ir.Location{Span: span}})
	}
	return listing
}
