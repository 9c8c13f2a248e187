package ir

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/diag"
)

// Loc is an index into the module's table of locations. Zero is nowhere.
type Loc int32

// Location is the source of an instruction. diag.Sources knows which macros were expanded in a span.
type Location struct {
	Span diag.Span
	// InlinedAt is the call that was replaced by the function that holds Span.
	InlinedAt Loc
}

const locationsInPage = 256

// locations is kept in pages, so that it grows without being copied.
type locations struct {
	pages []*[locationsInPage]Location
	last  Loc
}

// NewLoc adds a location.
func (m *Module) NewLoc(span diag.Span, inlinedAt Loc) Loc {
	l, location := &m.locations, Location{span, inlinedAt}
	if l.last != 0 && m.Location(l.last) == location {
		return l.last
	}
	l.last++
	if int(l.last/locationsInPage) == len(l.pages) {
		l.pages = append(l.pages, new([locationsInPage]Location))
	}
	l.pages[l.last/locationsInPage][l.last%locationsInPage] = location
	return l.last
}

// Location returns the entry of a Loc.
func (m *Module) Location(loc Loc) Location {
	if loc == 0 {
		return Location{}
	}
	return m.locations.pages[loc/locationsInPage][loc%locationsInPage]
}

// clone shares the pages that are full.
func (l locations) clone() locations {
	l.pages = slices.Clone(l.pages)
	if count := len(l.pages); count > 0 {
		l.pages[count-1] = new(*l.pages[count-1])
	}
	return l
}
