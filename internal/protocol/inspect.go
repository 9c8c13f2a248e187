package protocol

import (
	"bytes"
	"encoding/json"
	"errors"

	"github.com/selenite/selenite/internal/project"
)

// The requests of the pixel debugger, the comparison and the reducer.
const (
	Probe   Kind[ProbeRequest, Probed]       = "probe"
	Debug   Kind[DebugRequest, DebugView]    = "debug"
	Compare Kind[Subject, Comparison]        = "compare"
	Bisect  Kind[BisectRequest, Bisected]    = "bisect"
	Reduce  Kind[ReduceRequest, ReduceReply] = "reduce"
)

// What a probe draws in place of a shader's colour.
const (
	ProbeInputs = "inputs"
	ProbeHeat   = "heat"
	ProbeValue  = "value"
)

// ProbeRequest asks for a pass that draws something inside the subject's fragment shader.
type ProbeRequest struct {
	Subject
	Draws string
	// Expression is what ProbeValue draws.
	Expression Range
}

// Probed is the reply to Probe. It has either a pass or a problem.
type Probed struct {
	Pass    *Pass
	Problem string
	// Inputs names what ProbeInputs draws, and Selector is the uniform that chooses among them.
	Inputs   []string
	Selector string
	// Text and Lanes describe the expression that ProbeValue draws.
	Text  string
	Lanes int
}

// Frame is what the preview gave one pass. Names are those of the source.
type Frame struct {
	// ID differs between frames, so that the service can keep a pixel's trace.
	ID int
	// Fragment is the pixel as the shader counts it.
	Fragment [2]int
	Uniforms map[string][]float64
	// Inputs holds each input's value at the pixel, and its derivatives in x and in y.
	Inputs   map[string][3][4]float64
	Textures []FrameTexture
	// Uncovered says that the mesh does not reach the pixel.
	Uncovered bool
	// Texels holds the first level of each texture in turn, as RGBA bytes or little-endian floats.
	Texels []byte `json:"-"`
}

// FrameTexture is what one sampler read.
type FrameTexture struct {
	project.Channel
	Name           string
	Size           [3]int
	Floats, Volume bool
}

// Where a DebugRequest may go besides one stride from its position.
const (
	GoToFirst     = "first"
	GoToLast      = "last"
	GoToNonFinite = "nonfinite"
)

// DebugRequest moves within the run of one pixel.
type DebugRequest struct {
	Subject
	// Level is the IR that runs, as the id of the pane that lists it.
	Level string
	Frame Frame
	// Position counts executed instructions. Move is a stride, which goes in Direction, or a GoTo, or empty to stay.
	Position, Direction int
	Move                string
}

// MarshalBinary puts the texels, which can be megabytes, after one line of JSON.
func (r *DebugRequest) MarshalBinary() ([]byte, error) {
	head, err := json.Marshal(r)
	return append(append(head, '\n'), r.Frame.Texels...), err
}

// UnmarshalBinary reverses MarshalBinary.
func (r *DebugRequest) UnmarshalBinary(data []byte) error {
	head, texels, whole := bytes.Cut(data, []byte("\n"))
	if !whole {
		return errors.New("protocol: a debug request is cut short")
	}
	r.Frame.Texels = texels
	return json.Unmarshal(head, r)
}

// DebugView is a pixel's state at one position. With a Problem there is nothing else.
type DebugView struct {
	Problem          string
	Position, Length int
	// Outcome says how the pixel ended: its colour, or why it has none. Swatch is that colour for CSS.
	Outcome, Swatch string
	Operations      int
	// NonFinite says where a NaN or an infinity first arose, if one did.
	NonFinite string
	// Here is the source of the last instruction, and HereInListing its line in the IR.
	Here          Range
	HereInListing int
	// Calls names the functions under way, the outermost first.
	Calls []string
	// Expressions are those of the current line.
	Expressions []Expression
	// Source holds the latest values for the subject's tab, and Listing those for the IR.
	Source, Listing []Note
}

// Expression is a piece of source with the value that it just had.
type Expression struct {
	Range
	Text, Value string
	Paintable   bool
}

// Note is shown at the end of a line, which counts from 1.
type Note struct {
	Line int    `json:"line"`
	Text string `json:"text"`
}

// Comparison is the reply to Compare: ways to draw the subject's pass that should all look the same.
type Comparison struct {
	Problem string
	// Source is the user's own text, and nil where that cannot be for WebGL2.
	Source, Unoptimized, Regenerated *Pass
	// Steps counts the steps that the optimiser takes to Regenerated.
	Steps int
}

// BisectRequest asks for the subject's pass with only its first Steps optimising.
type BisectRequest struct {
	Subject
	Steps int
}

// Bisected is the reply to Bisect. Last names the last pass that optimised.
type Bisected struct {
	Pass              *Pass
	Last, Description string
}

// The conditions that a reduction can keep.
const (
	KeepError      = "error"
	KeepFault      = "fault"
	KeepDifference = "difference"
)

// Reduction is the state of a search, which only the service reads all of.
type Reduction struct {
	Best, Candidate               string
	Done                          bool
	Tried, Phase, Edit, Fruitless int
}

// ReduceRequest carries a reduction of the subject's tab a little further.
type ReduceRequest struct {
	Subject
	Condition string
	// Message is a part of the error for KeepError.
	Message string
	// State is nil at the start. Holds is the page's verdict on its candidate, if the page was asked for one.
	State *Reduction
	Holds *bool
	// Uniforms let the service see that a candidate ends, before the GPU is given it.
	Uniforms map[string][]float64
}

// ReduceReply is the reply to Reduce.
type ReduceReply struct {
	Problem string
	State   Reduction
	// Judge, if set, is the candidate, whose pictures the page must compare.
	Judge *Comparison
}
