package glsl

import "github.com/selenite/selenite/compiler/internal/ir"

// scope is a list of statements, or the header of a for loop.
type scope struct {
	owner    *statement
	outer    *scope
	depth    int
	isHeader bool
}

func (s *scope) inner(owner *statement) *scope {
	return &scope{owner: owner, outer: s, depth: s.depth + 1}
}

// commonScope returns the innermost scope around two, of which the first may be nil.
func commonScope(a, b *scope) *scope {
	for a != nil && a != b {
		if a.depth > b.depth {
			a = a.outer
		} else {
			b = b.outer
		}
	}
	return b
}

// placement is what decides where a variable is declared.
type placement struct {
	// scope is around every mention.
	scope *scope
	first *statement
	// startsFresh says that the first mention is an assignment that does not read the variable.
	startsFresh bool
	anchor      *scope
}

// declarer finds for each variable the innermost scope and the latest statement that can declare it.
type declarer struct {
	*function
	current   *statement
	scope     *scope
	mentioned []*variable
	visit     func(*variable)
}

func (f *function) placeDeclarations(body []*statement) {
	d := &declarer{function: f}
	d.visit = d.mention
	d.list(body, &scope{})
	for _, v := range d.mentioned {
		if v.definition.Op != ir.OpParam {
			v.declare()
		}
	}
}

func (d *declarer) mention(v *variable) {
	if v = v.merged(); v.first == nil {
		v.first, d.mentioned = d.current, append(d.mentioned, v)
	}
	v.scope = commonScope(v.scope, d.scope)
	if v.second != nil {
		d.mention(v.second)
	}
}

func (d *declarer) list(list []*statement, in *scope) {
	for _, s := range list {
		d.statement(s, in)
	}
}

func (d *declarer) statement(s *statement, in *scope) {
	s.scope = in
	if s.kind == anchor {
		s.target.anchor = commonScope(s.target.anchor, in)
		return
	}
	if s.kind == loop {
		in = in.inner(s)
		in.isHeader = true
		if s.init != nil {
			d.statement(s.init, in)
		}
	}
	d.current, d.scope = s, in
	d.expressions(s)
	switch s.kind {
	case loop:
		d.list(s.body, in.inner(s))
		d.list(s.other, in)
	case switchOn:
		// Nothing can be declared between cases.
		for _, c := range s.body {
			d.list(c.body, in.inner(s))
		}
	case branch, doWhile, once:
		d.list(s.body, in.inner(s))
		d.list(s.other, in.inner(s))
	}
}

func (d *declarer) expressions(s *statement) {
	switch {
	case s.kind == insert:
		for _, operand := range s.value.Args[1:] {
			d.eachRead(operand, d.visit)
		}
	case s.computes:
		d.eachOperandRead(s.value, d.visit)
	case s.value != nil:
		d.eachRead(s.value, d.visit)
	}
	if s.target != nil {
		if s.target.first == nil {
			s.target.startsFresh = s.kind == assign
		}
		d.mention(s.target)
	}
}

func (v *variable) declare() {
	at := v.first
	if v.startsFresh && at.scope == v.scope && (!v.scope.isHeader || v.scope.owner.init == at) {
		at.declaresTarget = true
		return
	}
	in := commonScope(v.anchor, v.scope)
	if in.isHeader {
		in = in.outer
	}
	for at.scope != in {
		at = at.scope.owner
	}
	at.declares = append(at.declares, v)
}
