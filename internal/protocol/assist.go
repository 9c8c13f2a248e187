package protocol

// The editor's questions about a place in the source.
const (
	Complete Kind[Cursor, []Completion] = "complete"
	Describe Kind[Cursor, Description]  = "describe"
)

// Cursor is a place in the subject's tab, in the units of Range.
type Cursor struct {
	Subject
	Offset int
}

// Completion is a name that may stand at the cursor. Its JSON is what CodeMirror takes.
type Completion struct {
	Label string `json:"label"`
	// Type is "function", "variable", "constant", "property", "type", "keyword" or "macro".
	Type   string `json:"type"`
	Detail string `json:"detail,omitempty"`
	// Boost ranks the user's own names above the language's.
	Boost int `json:"boost,omitempty"`
}

// Description is what is known of the name at the cursor. It has no signatures when there is none.
type Description struct {
	Range
	Signatures []string `json:"signatures"`
	// Definition is where the user declared the name.
	Definition Range `json:"definition"`
}
