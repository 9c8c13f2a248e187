package interp

import (
	"math"
	"strconv"
	"strings"

	"github.com/selenite/selenite/compiler/internal/eval"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file rounds what is stored in an image as its format does.

// channelBits reads a format's name, such as "rg16f" or "rgb10_a2ui", for the width of each channel.
func channelBits(format types.Format) (widths [4]int) {
	for part := range strings.SplitSeq(strings.TrimSuffix(format.String(), "_snorm"), "_") {
		rest := strings.TrimLeft(part, "rgba")
		width, _ := strconv.Atoi(strings.TrimRight(rest, "fui"))
		for _, channel := range part[:len(part)-len(rest)] {
			widths[strings.IndexRune("rgba", channel)] = width
		}
	}
	return widths
}

// stored returns a value as an image of some format gives it back.
func stored(format types.Format, value ir.Constant) (t Texel) {
	widths, kind := channelBits(format), value.Type.Scalar
	for lane, width := range widths {
		switch {
		case format == types.NoFormat || width == 32:
			t[lane] = uint32(value.Bits[lane])
		case width == 0:
			t[lane] = uint32(eval.Convert(kind, types.Bool, truth(lane == 3)))
		default:
			t[lane] = uint32(eval.Convert(kind, types.Double, math.Float64bits(narrowed(format, width, number(value, lane)))))
		}
	}
	return t
}

func narrowed(format types.Format, width int, x float64) float64 {
	unsigned, signed := float64(int(1)<<width-1), float64(int(1)<<(width-1)-1)
	switch name := format.String(); {
	case format.Texel() == types.Uint:
		return min(x, unsigned)
	case format.Texel() == types.Int:
		return min(max(x, -signed-1), signed)
	case strings.HasSuffix(name, "_snorm"):
		return math.RoundToEven(min(max(x, -1), 1)*signed) / signed
	case !strings.HasSuffix(name, "f"):
		return math.RoundToEven(min(max(x, 0), 1)*unsigned) / unsigned
	}
	// Small floats have five bits of exponent, and only a half has a sign.
	fraction := width - 5
	if width == 16 {
		fraction--
	} else {
		x = max(x, 0)
	}
	if math.Abs(x) >= 1<<16 {
		return x * math.Inf(1)
	}
	unit := math.Ldexp(1, min(max(math.Ilogb(x), -14), 15)-fraction)
	return math.RoundToEven(x/unit) * unit
}
