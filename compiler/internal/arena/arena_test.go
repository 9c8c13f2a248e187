package arena

import (
	"slices"
	"testing"
)

func TestValuesNeverOverlap(t *testing.T) {
	var a Of[int]
	var singles []*int
	var lists [][]int
	for i := range 3 * chunkLength {
		singles = append(singles, a.New(i))
		lists = append(lists, append(a.Copy(slices.Repeat([]int{i}, i)), i))
	}
	for i := range singles {
		if *singles[i] != i || !slices.Equal(lists[i], slices.Repeat([]int{i}, i+1)) {
			t.Fatalf("value %d is %d, and its list %v", i, *singles[i], lists[i])
		}
	}
}
