// Package interp runs IR of any level: single invocations, fragment quads and compute workgroups.
//
// A module is first flattened into a list of simple instructions over an array of words. Shaders have
// no recursion, so every value and variable has one fixed place in that array, and an invocation that
// waits for its neighbours is no more than its words and a program counter.
package interp

import (
	"errors"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

const (
	// DefaultMaxSteps is far above what a pixel of a real shader takes.
	DefaultMaxSteps = 10_000_000
	// groupAllowance is how many invocations' worth of steps a workgroup may take while it keeps meeting at barriers.
	groupAllowance = 16
	// maxWords bounds the words of all invocations that run together, and maxBytes all buffers.
	maxWords = 1 << 24
	maxBytes = 1 << 26
	// invocationWords is what an Invocation itself takes.
	invocationWords = 16
)

// ErrTooLarge says that a shader's variables do not fit in the interpreter's memory.
var ErrTooLarge = errors.New("the shader's variables are too large to interpret")

// Stop is the error of an invocation that could not finish.
type Stop struct {
	// At is the loop that ran into the step limit, or the instruction that should not have been reached.
	At      *ir.Value
	Message string
}

func (s *Stop) Error() string { return s.Message }

// Step is one executed instruction.
type Step struct {
	Value *ir.Value
	// Result is what the instruction yields, stores, returns or branches on. It has no type if there is
	// nothing of the sort, and its words last only as long as the hook's call.
	Result ir.Constant
	// Depth counts the calls that are under way.
	Depth int
}

// Machine holds a shader and all that it reads and writes. It keeps nothing of the module that a pass
// may change, except for the values that it names in a Step or a Stop.
type Machine struct {
	// MaxSteps bounds the Steps of each invocation.
	MaxSteps int
	// Trace, if set, is called for each instruction of each invocation that is not a helper.
	// A call is reported when it starts, and again with its result if it has one.
	Trace func(Step)

	stage types.Stage
	modes ir.Modes
	program
	memory
	varyings []varying
	slots    map[slot]pointer
	quads    []quad
	scratch  []ir.Constant
	// revision counts the changes to the words that an invocation starts with.
	revision int
}

// New prepares a module that verifies. Until they are set, inputs and uniforms without a default are
// zero, and textures are opaque black.
func New(module *ir.Module) (*Machine, error) {
	m := &Machine{MaxSteps: DefaultMaxSteps, stage: module.Stage, modes: module.Modes, revision: 1}
	m.placeGlobals(module.Globals)
	if !m.tooLarge {
		m.flatten(module)
	}
	if m.tooLarge || (m.size+invocationWords)*max(m.groupSize(), quadLanes) > maxWords {
		return nil, ErrTooLarge
	}
	m.coverPicture()
	return m, nil
}

// Invocation is one run of the entry point. Its results last until the machine runs again.
type Invocation struct {
	// Discarded says that the fragment was thrown away.
	Discarded bool
	// Steps counts the instructions that ran. Addresses that are known beforehand take none, and large values take more.
	Steps int

	machine  *Machine
	words    []uint64
	pc       int32
	calls    []int32
	state    state
	helper   bool
	x, y     float64
	revision int
	// stop is why the invocation ended early, if it did.
	stop *Stop
}

type state uint8

const (
	finished state = iota
	running
	waitingForQuad
	waitingForGroup
)

func (in *Invocation) start(m *Machine, helper bool) {
	fresh := m.initial[:m.changing]
	if in.revision != m.revision {
		fresh = m.initial
	}
	if in.words == nil {
		in.words = make([]uint64, m.size)
	}
	copy(in.words, fresh)
	*in = Invocation{machine: m, words: in.words, calls: in.calls[:0], pc: m.entry, state: running, helper: helper, revision: m.revision}
}

func (in *Invocation) halt(at *ir.Value, message string) {
	in.state, in.stop = finished, &Stop{at, message}
}
