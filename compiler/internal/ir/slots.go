package ir

import (
	"cmp"
	"slices"

	"github.com/selenite/selenite/compiler/internal/types"
)

// This file numbers the locations and bindings that the source leaves open.

// pool is one run of numbers.
type pool struct {
	sort poolSort
	// set is a descriptor set, for Vulkan's bindings.
	set int
}

type poolSort uint8

const (
	inputLocations poolSort = iota
	outputLocations
	uniformLocations
	descriptorBindings
	// OpenGL numbers each sort of resource apart.
	textureUnits
	imageUnits
	counterBindings
	uniformBlockBindings
	bufferBindings
)

// claim is a variable's need of count numbers in a row.
type claim struct {
	pool  pool
	first *types.Optional
	count int
}

type interval struct{ start, end int }

// allocator hands out rising numbers around those that the source chose.
type allocator struct {
	taken []interval
	next  int
}

func (a *allocator) allocate(count int) int {
	for len(a.taken) > 0 && a.taken[0].start < a.next+count {
		a.next, a.taken = max(a.next, a.taken[0].end), a.taken[1:]
	}
	a.next += count
	return a.next - count
}

// AssignSlots gives the variables that lack a location or binding the free ones, in declaration order.
// SPIR-V and Vulkan match by number what OpenGL's GLSL may match by name. The globals may be copies of m's.
func AssignSlots(globals []*Global, m *Module) {
	var claims []claim
	for _, g := range globals {
		if g.Space == types.Input || g.Space == types.Output {
			claims = append(claims, stageClaims(g, m.Stage)...)
		} else if g.Space.IsInterface() {
			claims = append(claims, resourceClaims(g, m.Env)...)
		}
	}
	// The source's own numbers come first, in rising order.
	slices.SortStableFunc(claims, func(a, b claim) int { return cmp.Compare(*a.first-1, *b.first-1) })
	pools := map[pool]*allocator{}
	for _, c := range claims {
		if pools[c.pool] == nil {
			pools[c.pool] = &allocator{}
		}
		if a := pools[c.pool]; c.first.IsSet() {
			a.taken = append(a.taken, interval{c.first.Value(), c.first.Value() + c.count})
		} else {
			*c.first = types.Some(a.allocate(c.count))
		}
	}
}

func stageClaims(g *Global, stage types.Stage) (claims []claim) {
	locations := pool{sort: inputLocations}
	if g.Space == types.Output {
		locations.sort = outputLocations
	}
	if g.LocatesMembers() {
		for i, location := range g.MemberLocations() {
			claims = append(claims, claim{locations, new(types.Some(location)), g.Type.Innermost().Member(i).Locations(false)})
		}
		return claims
	}
	if g.Builtin != types.NotBuiltin && !g.Location.IsSet() {
		return nil
	}
	t := g.Type
	if g.IsPerVertex(stage) {
		t = t.Elem
	}
	return []claim{{locations, &g.Location, t.Locations(false)}}
}

func resourceClaims(g *Global, env types.Env) []claim {
	if env == types.Vulkan {
		if g.Space == types.PushConstant {
			return nil
		}
		g.Set = types.Some(g.Set.Or(0))
		return []claim{{pool{descriptorBindings, g.Set.Value()}, &g.Binding, 1}}
	}
	inner, elements := g.Type, 1
	for ; inner.Kind == types.Array; inner = inner.Elem {
		elements *= max(inner.Len, 1)
	}
	location, sort := claim{pool{sort: uniformLocations}, &g.Location, countUniformLocations(g.Type)}, textureUnits
	switch {
	case g.Space == types.Buffer:
		sort = bufferBindings
	case inner.Block:
		sort = uniformBlockBindings
	case inner.Kind != types.Opaque:
		return []claim{location}
	case inner.Resource.Class == types.Image:
		sort = imageUnits
	case inner.Resource.Class == types.Counter:
		sort, elements = counterBindings, 1
	}
	claims := []claim{{pool{sort: sort}, &g.Binding, elements}}
	if g.Location.IsSet() {
		claims = append(claims, location)
	}
	return claims
}

func countUniformLocations(t *types.Type) (count int) {
	if t.Kind == types.Array {
		return max(t.Len, 1) * countUniformLocations(t.Elem)
	}
	for i := range t.Fields {
		count += countUniformLocations(t.Fields[i].Type)
	}
	return max(count, 1)
}

// LocatesMembers reports whether the members of a block have locations. SPIR-V wants them on all or none.
func (g *Global) LocatesMembers() bool {
	return g.IsBlock() && slices.ContainsFunc(g.Type.Innermost().Fields, func(f types.Field) bool { return f.Location.IsSet() })
}

// MemberLocations returns the location of each member of an input or output block.
func (g *Global) MemberLocations() (locations []int) {
	next := g.Location.Or(0)
	for _, field := range g.Type.Innermost().Fields {
		next = field.Location.Or(next)
		locations = append(locations, next)
		next += field.Type.Locations(false)
	}
	return locations
}

// GlobalsWithSlots returns copies of the globals, in their order, on which AssignSlots has run.
func (m *Module) GlobalsWithSlots() []*Global {
	copies := make([]*Global, len(m.Globals))
	for i, g := range m.Globals {
		copies[i] = new(*g)
	}
	AssignSlots(copies, m)
	return copies
}
