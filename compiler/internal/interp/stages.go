package interp

import (
	"strconv"

	"github.com/selenite/selenite/compiler/internal/types"
)

// This file starts invocations, and runs those of vertex and fragment shaders.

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
	// The subgroup's size, the lane's number, and the masks of the lanes equal, not below, above, not above and below.
	for i, n := range [...]int{quadLanes, lane, bit, all &^ (bit - 1), all &^ (2*bit - 1), 2*bit - 1, bit - 1} {
		in.setBuiltin(types.BuiltinSubgroupSize+types.Builtin(i), float64(n))
	}
	return in
}

// finish runs quads to their end, releasing each barrier once no invocation can go further.
func finish(quads []quad) error {
	for {
		var waiting *Invocation
		steps := 0
		for i := range quads {
			quads[i].run()
			for lane := range quadLanes {
				in := &quads[i][lane]
				if in.stop != nil && !in.helper {
					return in.stop
				}
				if in.state == waitingForGroup {
					in.state, waiting, steps = running, in, steps+in.Steps
				}
			}
		}
		if waiting == nil {
			return nil
		}
		// An endless loop around a barrier would otherwise take every invocation to its limit.
		if m := waiting.machine; steps/groupAllowance > m.MaxSteps {
			return &Stop{m.code[waiting.pc-1].value, "the workgroup is still running after " + strconv.Itoa(groupAllowance*m.MaxSteps) + " steps in all"}
		}
	}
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
