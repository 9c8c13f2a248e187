//go:build !lean

package service

import (
	"github.com/selenite/selenite/compiler/internal/gla"
	"github.com/selenite/selenite/internal/protocol"
)

func init() { handle(protocol.Explain, (*Service).explain) }

func (*Service) explain(request *protocol.ExplainRequest) (*protocol.Explanation, error) {
	units := newOffsets(request.Text)
	e, ok := gla.Explain(request.Text, units.toBytes(request.Offset))
	if !ok {
		return &protocol.Explanation{}, nil
	}
	return &protocol.Explanation{From: units.toEditor(e.Start), To: units.toEditor(e.End), Title: e.Title, Details: e.Details}, nil
}
