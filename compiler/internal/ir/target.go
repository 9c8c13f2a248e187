package ir

// Target is what a back end declares that it has. Passes tailor Bottom IR to it.
// The zero value is a vector machine with every op.
type Target struct {
	// Scalar asks for one operation a component.
	Scalar bool
	// Lacks holds the ops that must be decomposed into others.
	Lacks OpSet
	// NoProjection asks for projective lookups to divide first.
	NoProjection bool
	// NoSwizzle asks for swizzles to be left as extracts and inserts.
	NoSwizzle bool
	// NoSelectLanes asks for a Select by a bool vector to be done lane by lane.
	NoSelectLanes bool
	// CountedLoops asks that loops and array indices keep the form that WebGL 1 demands.
	CountedLoops bool
	// CombinedSamplers asks for each pair of separate texture and sampler to become one uniform.
	CombinedSamplers bool
	// PhysicalIO asks for inputs and outputs to be moved by ReadSlot and WriteSlot.
	PhysicalIO bool
}

// OpSet is a set of ops.
type OpSet [4]uint64

// OpsOf returns the set of some ops.
func OpsOf(ops ...Op) (s OpSet) {
	s.Add(ops...)
	return s
}

// Add puts ops in the set.
func (s *OpSet) Add(ops ...Op) {
	for _, op := range ops {
		s[op/64] |= 1 << (op % 64)
	}
}

// Has reports whether op is in the set.
func (s *OpSet) Has(op Op) bool { return s[op/64]&(1<<(op%64)) != 0 }
