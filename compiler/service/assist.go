package service

import (
	"cmp"

	"github.com/selenite/selenite/compiler/internal/assist/editor"
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/glsl"
	"github.com/selenite/selenite/compiler/internal/pipeline"
	"github.com/selenite/selenite/compiler/internal/types"
	"github.com/selenite/selenite/internal/protocol"
)

func init() {
	handle(protocol.Complete, (*Service).complete)
	handle(protocol.Describe, (*Service).describe)
}

// cursor returns the shader at a cursor, read for the editor, and the cursor's place in it.
// The shader is nil where there is no help to give: in any language but GLSL.
func (s *Service) cursor(cursor *protocol.Cursor) (*shader, diag.Pos) {
	sh, err := s.shader(&cursor.Program, cursor.Program.Plan().Unit(cursor.Tab).Source())
	if err != nil || cmp.Or(sh.Config.Language, pipeline.GLSL) != pipeline.GLSL {
		return nil, 0
	}
	for i, part := range sh.unit.Parts {
		if part.Tab == cursor.Tab {
			offset := min(sh.partOffsets(i).toBytes(cursor.Offset), len(part.Text))
			sh.readForEditor()
			return sh, sh.Sources.Files[i].Span(offset, offset).Start
		}
	}
	return nil, 0
}

func (sh *shader) readForEditor() {
	if sh.editor != nil {
		return
	}
	options := glsl.Options{Input: sh.Config.Input()}
	options.Stage, _ = types.StageNamed(sh.Config.Stage)
	options.Env, _ = types.EnvNamed(sh.Config.Env)
	sh.editor = editor.Open(options)
}

func (s *Service) complete(cursor *protocol.Cursor) (*[]protocol.Completion, error) {
	completions := []protocol.Completion{}
	sh, at := s.cursor(cursor)
	if sh == nil {
		return &completions, nil
	}
	offered := map[string]bool{}
	for _, c := range sh.editor.Complete(at) {
		completion := protocol.Completion{Label: c.Name, Type: c.Kind, Detail: c.Detail}
		if c.Own {
			completion.Boost = 1
		}
		completions, offered[c.Name] = append(completions, completion), true
	}
	// A wrapper declares a host's uniform only once it is mentioned. Where a type may stand, so may they.
	for _, uniform := range sh.unit.Undeclared {
		if offered["vec4"] && !offered[uniform.Name] {
			completions = append(completions, protocol.Completion{Label: uniform.Name, Type: "variable", Detail: "uniform " + uniform.Declaration, Boost: 1})
		}
	}
	return &completions, nil
}

func (s *Service) describe(cursor *protocol.Cursor) (*protocol.Description, error) {
	sh, at := s.cursor(cursor)
	if sh == nil {
		return &protocol.Description{}, nil
	}
	d := sh.editor.Describe(at)
	return &protocol.Description{Range: sh.locate(d.Span), Signatures: d.Signatures, Definition: sh.locate(d.Definition)}, nil
}
