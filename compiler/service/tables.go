//go:build !lean

package service

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/selenite/selenite/compiler/internal/back/reflection"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/internal/protocol"
)

func init() { handle(protocol.Tabulate, (*Service).tabulate) }

// tabulations describe a shader by its Top and Bottom IR, by the id of the pane that shows them.
var tabulations = map[string]func(top, bottom *ir.Module) []protocol.Table{"reflection": reflectionTables, "counts": countTables}

func (s *Service) tabulate(request *protocol.ListRequest) (*[]protocol.Table, error) {
	tabulation := tabulations[request.View]
	if tabulation == nil {
		return nil, fmt.Errorf("there is no table %q", request.View)
	}
	sh, err := s.subject(&request.Subject)
	if err != nil || sh.Failed() {
		return new([]protocol.Table), nil
	}
	bottom, report := sh.Bottom(sh.Output())
	if report.Failed() {
		return new([]protocol.Table), report.Fault
	}
	return new(tabulation(sh.Top, bottom)), nil
}

func reflectionTables(_, bottom *ir.Module) (tables []protocol.Table) {
	r := reflection.Of(bottom, &ir.Renames{})
	for _, group := range []struct {
		caption   string
		variables []reflection.Variable
	}{{"Inputs", r.Inputs}, {"Outputs", r.Outputs}, {"Uniforms", r.Uniforms}, {"Samplers and images", slices.Concat(r.Samplers, r.Images, r.Counters)}} {
		table := protocol.Table{Caption: group.caption, Head: []string{"Name", "Type", "Layout"}}
		for _, v := range group.variables {
			table.Rows = append(table.Rows, []string{v.Name, typeText(v.Member), layoutText(v)})
			eachMember(v.Member, v.Name, 0, func(m reflection.Member, path string, _ int) {
				table.Rows = append(table.Rows, []string{path, typeText(m), layoutText(reflection.Variable{Member: m, StaticUse: true})})
			})
		}
		tables = append(tables, table)
	}
	for _, block := range slices.Concat(r.UniformBlocks, r.BufferBlocks, r.PushConstants) {
		tables = append(tables, blockTable(block))
	}
	constants := protocol.Table{Caption: "Specialisation constants", Head: []string{"Name", "Type", "Id", "Default"}}
	for _, c := range r.SpecConstants {
		constants.Rows = append(constants.Rows, []string{c.Name, c.Type, strconv.Itoa(c.ID), fmt.Sprint(c.Default)})
	}
	return slices.DeleteFunc(append(tables, constants), func(table protocol.Table) bool { return len(table.Rows) == 0 })
}

func blockTable(block reflection.Variable) protocol.Table {
	table := protocol.Table{Caption: fmt.Sprintf("%s: %s, %d bytes", block.Type, layoutText(block), block.Size), Head: []string{"Member", "Type", "Offset", "Size", "Stride"}}
	block.Array = nil
	eachMember(block.Member, "", 0, func(m reflection.Member, path string, offset int) {
		var strides []string
		for _, stride := range m.ArrayStrides {
			strides = append(strides, strconv.Itoa(stride))
		}
		if m.MatrixStride > 0 && m.RowMajor {
			strides = append(strides, strconv.Itoa(m.MatrixStride)+" a row")
		} else if m.MatrixStride > 0 {
			strides = append(strides, strconv.Itoa(m.MatrixStride)+" a column")
		}
		table.Rows = append(table.Rows, []string{path, typeText(m), strconv.Itoa(offset), strconv.Itoa(m.Size), strings.Join(strides, ", ")})
	})
	return table
}

// eachMember visits members to any depth, in an array's first element, with offsets from the start of the block.
func eachMember(parent reflection.Member, path string, start int, visit func(m reflection.Member, path string, offset int)) {
	for _, m := range parent.Members {
		name, offset := strings.TrimPrefix(path+strings.Repeat("[0]", len(parent.Array))+"."+m.Name, "."), start
		if m.Offset != nil {
			offset += *m.Offset
		}
		visit(m, name, offset)
		eachMember(m, name, offset, visit)
	}
}

func typeText(m reflection.Member) string {
	text := strings.TrimSpace(m.Precision + " " + cmp.Or(m.Type, "struct"))
	for _, length := range m.Array {
		text += "[" + strings.TrimPrefix(strconv.Itoa(length), "0") + "]"
	}
	return text
}

func layoutText(v reflection.Variable) string {
	words := append([]string{v.Packing, v.Format}, v.Qualifiers...)
	for i, number := range []*int{v.Location, v.Component, v.Index, v.Set, v.Binding, v.Offset} {
		if number != nil {
			words = append(words, [...]string{"location ", "component ", "index ", "set ", "binding ", "offset "}[i]+strconv.Itoa(*number))
		}
	}
	if v.Builtin {
		words = append(words, "built-in")
	}
	if !v.StaticUse {
		words = append(words, "unused")
	}
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), ", ")
}
