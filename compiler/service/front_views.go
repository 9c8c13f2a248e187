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

// preprocessed reads the parts into sources of their own, where they have the same positions.
func (sh *shader) preprocessed() ir.Listing {
	sources, parts := new(diag.Sources), []*diag.File{}
	for _, part := range sh.Config.Parts {
		parts = append(parts, sources.Add(part.Name, part.Text))
	}
	var result *preprocess.Result
	if cmp.Or(sh.Config.Language, pipeline.GLSL) == pipeline.GLSL {
		result = glsl.Preprocess(glsl.Options{Sources: sources, Parts: parts, Env: sh.Top.Env, Defines: sh.Config.Defines}, new(diag.List))
	} else {
		result = preprocess.Run(preprocess.Options{Sources: sources, Parts: parts, Defines: sh.Config.Defines, HLSL: true}, new(diag.List))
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
