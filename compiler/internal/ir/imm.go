package ir

// This file gives the meanings of Value.Imm.

// Lanes is the Imm of a Swizzle or MultiInsert: a list of up to four lane numbers.
type Lanes uint32

const (
	laneCountBits = 3
	laneBits      = 2
)

// LanesOf returns the list of the given lanes.
func LanesOf(lanes ...int) (l Lanes) {
	for _, lane := range lanes {
		l = l.Append(lane)
	}
	return l
}

// FirstLanes returns the list 0, 1, ... of a length.
func FirstLanes(count int) Lanes { return LanesOf([]int{0, 1, 2, 3}[:count]...) }

// Len returns the length of the list.
func (l Lanes) Len() int { return int(l & (1<<laneCountBits - 1)) }

// At returns one lane number.
func (l Lanes) At(i int) int { return int(l >> (laneCountBits + laneBits*i) & (1<<laneBits - 1)) }

// Append returns the list with one more lane.
func (l Lanes) Append(lane int) Lanes { return (l | Lanes(lane)<<(laneCountBits+laneBits*l.Len())) + 1 }

// Then returns the one swizzle that does l and then next.
func (l Lanes) Then(next Lanes) (both Lanes) {
	for i := range next.Len() {
		both = both.Append(l.At(next.At(i)))
	}
	return both
}

// Mask returns a bit for each lane in the list, with x lowest.
func (l Lanes) Mask() (mask uint8) {
	for i := range l.Len() {
		mask |= 1 << l.At(i)
	}
	return mask
}

// String spells the list with xyzw.
func (l Lanes) String() string {
	var letters [4]byte
	for i := range l.Len() {
		letters[i] = "xyzw"[l.At(i)]
	}
	return string(letters[:l.Len()])
}

// Texturing is the Imm of OpSample: the form of the lookup. After the handle and the coordinate come
// the operands that the flags call for, in GLSL's order, which is that of TextureOperands.
//
// The coordinate is GLSL's too. It holds the layer, the projective divisor (last) and the depth
// reference, except that a shadow gather or cube array has the reference apart, under TexReference.
// A shadow lookup yields a float, or a vec4 for desktop GLSL's shadow2D family; a gather, four lanes.
type Texturing uint32

// The forms.
const (
	TexProjective Texturing = 1 << iota
	TexFetch
	TexGather
	TexReference // float
	TexLod       // float, or int for a fetch
	TexSample    // int
	TexGradient  // two operands
	TexOffset    // int lanes
	TexOffsets   // ivec2[4]
	TexBias      // float
	TexComponent // constant int
)

// HasImplicitLod reports whether the lookup takes its level from derivatives, in a stage that has them.
func (t Texturing) HasImplicitLod() bool { return t&(TexFetch|TexGather|TexLod|TexGradient) == 0 }

// TextureOperands are the operands of an OpSample by role; those that it lacks are nil.
type TextureOperands struct {
	Handle, Coordinate, Reference, Lod, Sample, DPdx, DPdy, Offset, Bias, Component *Value
}

// TextureOperands names the operands of an OpSample. Offset is the array under TexOffsets.
func (v *Value) TextureOperands() TextureOperands {
	rest := v.Args[2:]
	take := func(flag Texturing) (operand *Value) {
		if Texturing(v.Imm)&flag != 0 {
			operand, rest = rest[0], rest[1:]
		}
		return operand
	}
	return TextureOperands{v.Args[0], v.Args[1], take(TexReference), take(TexLod), take(TexSample), take(TexGradient),
		take(TexGradient), take(TexOffset | TexOffsets), take(TexBias), take(TexComponent)}
}

// Fineness is the Imm of a derivative.
type Fineness uint32

// The finenesses.
const (
	AnyFineness Fineness = iota
	Fine
	Coarse
)

// Atomic is the Imm of OpAtomic, OpImageAtomic and OpCounter.
type Atomic uint32

// The atomic operations. The last four are for counters only.
const (
	AtomicAdd Atomic = iota
	AtomicMin
	AtomicMax
	AtomicAnd
	AtomicOr
	AtomicXor
	AtomicExchange
	AtomicCompSwap
	AtomicSubtract
	AtomicLoad
	AtomicIncrement
	AtomicDecrement
)

// DataOperands counts the operands after the place: for AtomicCompSwap, the comparand and then the value.
func (a Atomic) DataOperands() int {
	switch {
	case a == AtomicCompSwap:
		return 2
	case a >= AtomicLoad:
		return 0
	}
	return 1
}

// Barrier is the Imm of OpBarrier: the memory that it orders, acquire-release, and how widely.
type Barrier uint32

// The parts of a barrier, and GLSL's combinations. A control shader's barrier() is Synchronise alone.
const (
	OrdersBuffers Barrier = 1 << iota
	OrdersImages
	OrdersShared
	OrdersCounters
	// WorkgroupScope orders memory for the workgroup only, rather than for the device.
	WorkgroupScope
	// Synchronise waits for the whole workgroup or patch.
	Synchronise

	OrdersAll          = OrdersBuffers | OrdersImages | OrdersShared | OrdersCounters
	ComputeBarrier     = Synchronise | OrdersShared | WorkgroupScope
	GroupMemoryBarrier = OrdersAll | WorkgroupScope
)

// NotInterpolated is the Imm of a ReadSlot or WriteSlot of plain data.
const NotInterpolated = ^uint32(0)
