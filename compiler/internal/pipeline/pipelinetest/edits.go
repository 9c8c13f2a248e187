package pipelinetest

import (
	"encoding/binary"
	"math/rand/v2"
	"slices"
)

// Edits turns a fuzzer's bytes into the choices for a few edits. Each edit has two bytes to itself,
// so that the fuzzer can change or add one and keep the others. The fuzzer tries hard to shorten
// each input that it keeps, so the rest of a long one counts for nothing.
func Edits(script []byte) (edits []*rand.Rand) {
	const bytesPerEdit, maxEdits = 2, 4
	for seed := range slices.Chunk(script[:min(len(script), bytesPerEdit*maxEdits)], bytesPerEdit) {
		if len(seed) == bytesPerEdit {
			edits = append(edits, rand.New(rand.NewPCG(uint64(binary.LittleEndian.Uint16(seed)), 0)))
		}
	}
	return edits
}
