//go:build !lean

package service

import (
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/spirv"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/pipeline"
	"github.com/selenite/selenite/internal/protocol"
)

func init() {
	// What is wrong with the module has been reported by its reader.
	disassemble = func(file *diag.File) ir.Listing { return spirv.Listing(file, new(diag.List)) }
	views["spirv"] = listSPIRV
	handle(protocol.Assemble, (*Service).assemble)
}

func listSPIRV(sh *shader) (ir.Listing, pipeline.Report) {
	binary, report := sh.SPIRV()
	if report.Failed() {
		return ir.Listing{}, report
	}
	return binary.Listing(), report
}

func (s *Service) assemble(subject *protocol.Subject) (*[]byte, error) {
	sh, err := s.subject(subject)
	if err != nil || sh.Failed() {
		return new([]byte), nil
	}
	binary, report := sh.SPIRV()
	if report.Failed() {
		return new([]byte), report.Fault
	}
	return new(binary.Bytes()), nil
}
