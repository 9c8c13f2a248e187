package protocol

// The requests of the panes that look inside the compiler.
const (
	// Link ties listings to the source. Its reply is the JSON of Links, which the controller passes on unread.
	Link     Kind[LinkRequest, Text]           = "link"
	Explain  Kind[ExplainRequest, Explanation] = "explain"
	Retrace  Kind[TimelineRequest, Timeline]   = "retrace"
	Tabulate Kind[ListRequest, []Table]        = "tabulate"
)

// Text is a reply that is sent as it is.
type Text string

// MarshalBinary returns the text's bytes.
func (t *Text) MarshalBinary() ([]byte, error) { return []byte(*t), nil }

// UnmarshalBinary reverses MarshalBinary.
func (t *Text) UnmarshalBinary(data []byte) error {
	*t = Text(data)
	return nil
}

// LinkRequest names the views that are showing.
type LinkRequest struct {
	Subject
	Views []string
}

// Links says where the lines of some listings come from. web/inspect/pane-links.ts is its other half.
type Links struct {
	Places []Place `json:"places"`
	// Origins are pairs: an index into Places, and the origin of the call that was inlined there, or -1.
	Origins [][2]int              `json:"origins"`
	Views   map[string]LinkedView `json:"views"`
	// Removed has a range on each line of source that has code in Top IR and none in Bottom IR.
	Removed []Range `json:"removed"`
}

// Place is a stretch of source, with the definitions of the macros that are used in it.
type Place struct {
	Range
	Macros []Range `json:"macros,omitempty"`
}

// LinkedView is the links of one listing.
type LinkedView struct {
	// Lines is how many the listing has, by which a pane knows whether it shows the same text.
	Lines int `json:"lines"`
	// Marks are pairs: a line from 1, and an index into Origins.
	Marks [][2]int `json:"marks"`
}

// ExplainRequest is a place in LLVM text, in the editor's units.
type ExplainRequest struct {
	Text   string
	Offset int
}

// Explanation puts a stretch of LLVM text into words. It has no title where there is nothing to say.
type Explanation struct {
	From, To int
	Title    string
	Details  []string
}

// TimelineRequest asks for the steps from Top IR to Bottom IR, and for the change that one of them makes.
type TimelineRequest struct {
	Subject
	// Step is a Step's ID. If there is no such step, the first is shown.
	Step string
}

// Timeline is the reply to Retrace. It has no steps after an error.
type Timeline struct {
	// Steps start with Top IR and end with Bottom IR. Between them is each run of a pass that changed something.
	Steps    []Step
	Selected int
	// Before and After are the IR on either side of the selected step, without declarations and metadata.
	Before, After string
}

// Step is a state of the IR.
type Step struct {
	// ID is the pass's name, followed by "#2" and so on for its later steps, or else "top" or "bottom".
	ID                 string
	Title, Description string
	// Pass is the name by which the step is switched off. It is empty for the two ends.
	Pass string
	// Required says that a back end needs the step, so that part of it runs even when its pass is off.
	Required     bool
	Instructions int
}

// Table is a part of the reply to Tabulate.
type Table struct {
	Caption string
	Head    []string
	Rows    [][]string
}
