package protocol

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"slices"

	"github.com/selenite/selenite/internal/project"
)

// List prints one view of a shader.
const List Kind[ListRequest, Listing] = "list"

// ListRequest names a view in the service's table, such as "top", "bottom", "glsl" or "spirv".
type ListRequest struct {
	Subject
	View string
}

// Listing is the reply to List.
type Listing struct {
	Text string
	// Lines holds, for each line of Text, the source that it came from.
	Lines []Range
	// Diagnostics say why this view of a valid shader cannot be printed.
	Diagnostics []Diagnostic
}

// MarshalBinary writes the diagnostics as JSON, the lines as varints, and then the text as it is.
// A listing can be megabytes, which as JSON would stall the page's thread.
func (l *Listing) MarshalBinary() ([]byte, error) {
	diagnostics, err := json.Marshal(l.Diagnostics)
	if err != nil {
		return nil, err
	}
	data := make([]byte, 0, len(diagnostics)+8*len(l.Lines)+len(l.Text)+16)
	put := func(n int) { data = binary.AppendUvarint(data, uint64(n)) }
	put(len(diagnostics))
	data = append(data, diagnostics...)
	put(len(l.Lines))
	for _, line := range l.Lines {
		put(slices.Index(project.AllTabs, line.Tab) + 1)
		put(line.From)
		put(line.To)
	}
	return append(data, l.Text...), nil
}

// UnmarshalBinary reverses MarshalBinary.
func (l *Listing) UnmarshalBinary(data []byte) error {
	next := func() int {
		n, size := binary.Uvarint(data)
		data = data[max(size, 0):]
		return int(n)
	}
	size := next()
	if size > len(data) {
		return errors.New("protocol: a listing is cut short")
	}
	if err := json.Unmarshal(data[:size], &l.Diagnostics); err != nil {
		return err
	}
	data = data[size:]
	l.Lines = make([]Range, next())
	for i := range l.Lines {
		if tab, from, to := next(), next(), next(); tab > 0 {
			l.Lines[i] = Range{project.AllTabs[tab-1], from, to}
		}
	}
	l.Text = string(data)
	return nil
}

// Assemble returns a shader's SPIR-V module, as the bytes of a .spv file.
const Assemble Kind[Subject, []byte] = "assemble"
