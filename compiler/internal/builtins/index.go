package builtins

// index finds a table's rows by name. It is an open hash table of row numbers plus one, since every
// identifier of a shader is looked up, and a Go map would cost time at each start.
type index struct {
	slots  [1024]uint16
	nameOf func(row int) string
}

var (
	wordIndex     = newIndex(len(wordRows), func(row int) string { return wordRows[row].name })
	functionIndex = newIndex(len(functionNames), func(row int) string { return functionNames[row].name })
)

func newIndex(rows int, nameOf func(row int) string) *index {
	x := &index{nameOf: nameOf}
	for row := range rows {
		*x.slot(nameOf(row)) = uint16(row + 1)
	}
	return x
}

func (x *index) find(name string) (row int, found bool) {
	row = int(*x.slot(name)) - 1
	return row, row >= 0
}

// slot returns the slot that has a name, or else the free one where it belongs.
func (x *index) slot(name string) *uint16 {
	var hash uint
	for i := range len(name) {
		hash = hash*131 + uint(name[i])
	}
	for ; ; hash++ {
		if slot := &x.slots[hash%uint(len(x.slots))]; *slot == 0 || x.nameOf(int(*slot)-1) == name {
			return slot
		}
	}
}
