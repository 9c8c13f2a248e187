package interp

import (
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// idle returns some quads with no lane running.
func (m *Machine) idle(count int) []quad {
	if len(m.quads) < count {
		m.quads = make([]quad, count)
	}
	for i := range count {
		for lane := range quadLanes {
			m.quads[i][lane].state, m.quads[i][lane].stop = finished, nil
		}
	}
	return m.quads[:count]
}

func (q *quad) start(m *Machine, lane int, helper bool) *Invocation {
	in := &q[lane]
	in.start(m, helper)
	bit := 1 << lane
	const all = 1<<quadLanes - 1
	for i, n := range [...]int{quadLanes, lane, bit, all &^ (bit - 1), all &^ (2*bit - 1), 2*bit - 1, bit - 1} {
		in.setBuiltin(types.BuiltinSubgroupSize+types.Builtin(i), float64(n))
	}
	return in
}

// finish runs quads to their end, releasing each barrier once no invocation can go further.
func finish(quads []quad) error {
	for waiting := true; waiting; {
		waiting = false
		for i := range quads {
			quads[i].run()
			for lane := range quadLanes {
				in := &quads[i][lane]
				if in.stop != nil && !in.helper {
					return in.stop
				}
				if in.state == waitingForGroup {
					in.state, waiting = running, true
				}
			}
		}
	}
	return nil
}

// Run runs one invocation alone with the inputs as they are set, as for a vertex.
func (m *Machine) Run() (*Invocation, error) {
	quads := m.idle(1)
	in := quads[0].start(m, 0, false)
	return in, finish(quads)
}

// Pixel runs the fragment at x and y, with its quad's other pixels as helpers if it needs them.
func (m *Machine) Pixel(x, y int) (*Invocation, error) {
	lane := x&1 + 2*(y&1)
	q, err := m.shade(x&^1, y&^1, 1<<lane)
	return &q[lane], err
}

// Rect is the pixels from X and Y up to, but without, X+Width and Y+Height.
type Rect struct{ X, Y, Width, Height int }

// Draw runs the fragment of every pixel in an area, and stops at the first that cannot finish.
func (m *Machine) Draw(area Rect, visit func(x, y int, in *Invocation)) error {
	for y := area.Y &^ 1; y < area.Y+area.Height; y += 2 {
		for x := area.X &^ 1; x < area.X+area.Width; x += 2 {
			var covered lanes
			for lane := range quadLanes {
				if uint(x+lane&1-area.X) < uint(area.Width) && uint(y+lane>>1-area.Y) < uint(area.Height) {
					covered |= 1 << lane
				}
			}
			q, err := m.shade(x, y, covered)
			if err != nil {
				return err
			}
			for lane := range quadLanes {
				if covered.has(lane) {
					visit(x+lane&1, y+lane>>1, &q[lane])
				}
			}
		}
	}
	return nil
}

// shade runs the quad whose first pixel is at x and y.
func (m *Machine) shade(x, y int, covered lanes) (*quad, error) {
	quads := m.idle(1)
	centre := 0.5 * float64(truth(!m.modes.PixelCenterInteger))
	for lane := range quadLanes {
		if !covered.has(lane) && !m.needsQuad {
			continue
		}
		in := quads[0].start(m, lane, !covered.has(lane))
		left, bottom := float64(x+lane&1), float64(y+lane>>1)
		in.x, in.y = left+0.5, bottom+0.5
		in.setBuiltin(types.BuiltinFragCoord, left+centre, bottom+centre)
		in.setBuiltin(types.BuiltinHelperInvocation, float64(truth(in.helper)))
		for _, v := range m.varyings {
			lanes := v.at(in.x, in.y)
			convert(in.words[v.address:], v.t, lanes[:])
		}
	}
	return &quads[0], finish(quads)
}

// coverPicture starts the built-in inputs as those of a front face that is halfway deep.
func (m *Machine) coverPicture() {
	for b, numbers := range [...][]float64{types.BuiltinFragCoord: {0, 0, 0.5, 1}, types.BuiltinFrontFacing: {1},
		types.BuiltinSamplePosition: {0.5, 0.5}, types.BuiltinSampleMask: {1}} {
		if at := m.builtins[b]; at.t != nil {
			convert(m.initial[at.address:], at.t, numbers)
		}
	}
}

// Color returns what a fragment wrote to its first colour output. Missing lanes are those of opaque black.
func (in *Invocation) Color() [4]float64 {
	var first *variable
	for i := range in.machine.variables {
		v := &in.machine.variables[i]
		isColor := v.Builtin == types.NotBuiltin || v.Builtin == types.BuiltinFragColor || v.Builtin == types.BuiltinFragData
		if v.Space == types.Output && isColor && (first == nil || v.Location.Or(0) < first.Location.Or(0)) {
			first = v
		}
	}
	color := [4]float64{3: 1}
	if first != nil && first.Type.Innermost().IsScalarOrVector() {
		t := first.Type.Innermost()
		copy(color[:t.Scalars()], Numbers(ir.Constant{Type: t, Bits: in.words[first.address:][:t.Scalars()]}))
	}
	return color
}

// Numbers returns the scalars of a value, laid flat.
func Numbers(c ir.Constant) []float64 {
	numbers := make([]float64, 0, len(c.Bits))
	if !c.Type.IsNumeric() {
		for i := range c.Type.Members() {
			numbers = append(numbers, Numbers(*c.Member(i))...)
		}
		return numbers
	}
	for i := range c.Bits {
		numbers = append(numbers, number(c, i))
	}
	return numbers
}

func (m *Machine) localSize() (size [3]int) {
	for axis, n := range m.modes.LocalSize {
		size[axis] = min(max(n, 1), maxNumbered)
	}
	return size
}

func (m *Machine) groupSize() int {
	size := m.localSize()
	return min(size[0]*size[1]*size[2], maxWords)
}

// Dispatch runs workgroups one after another, and returns the first invocation of the last.
func (m *Machine) Dispatch(x, y, z int) (*Invocation, error) {
	quads := m.idle((m.groupSize() + quadLanes - 1) / quadLanes)
	for n := range x * y * z {
		for _, v := range m.variables {
			if v.Space == types.Shared {
				clear(m.buffers[v.address.buffer()])
			}
		}
		m.startGroup(quads, [3]int{x, y, z}, [3]int{n % x, n / x % y, n / x / y})
		if err := finish(quads); err != nil {
			return &quads[0][0], err
		}
	}
	return &quads[0][0], nil
}

func (m *Machine) startGroup(quads []quad, groups, group [3]int) {
	size := m.localSize()
	squares := m.modes.Derivatives == ir.DerivativeQuads && size[0]%2 == 0 && size[1]%2 == 0
	for index := range m.groupSize() {
		local, seat := [3]int{index % size[0], index / size[0] % size[1], index / size[0] / size[1]}, index
		if squares {
			seat = quadLanes*(local[0]/2+index/size[0]/2*(size[0]/2)) + local[0]&1 + 2*(local[1]&1)
		}
		in := quads[seat/quadLanes].start(m, seat%quadLanes, false)
		set := func(b types.Builtin, v [3]int) { in.setBuiltin(b, float64(v[0]), float64(v[1]), float64(v[2])) }
		set(types.BuiltinNumWorkGroups, groups)
		set(types.BuiltinWorkGroupSize, size)
		set(types.BuiltinWorkGroupID, group)
		set(types.BuiltinLocalInvocationID, local)
		set(types.BuiltinGlobalInvocationID, [3]int{group[0]*size[0] + local[0], group[1]*size[1] + local[1], group[2]*size[2] + local[2]})
		in.setBuiltin(types.BuiltinLocalInvocationIndex, float64(index))
	}
}
