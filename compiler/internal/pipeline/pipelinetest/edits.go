package pipelinetest

import (
	"encoding/binary"
	"math/rand/v2"
	"slices"
)

// Edits turns a fuzzer's bytes into the choices for a few edits. Each edit has four bytes to itself,
// so that the fuzzer can change or add one and keep the others.
func Edits(script []byte) (edits []*rand.Rand) {
	const bytesPerEdit, maxEdits = 4, 8
	for seed := range slices.Chunk(script[:min(len(script), bytesPerEdit*maxEdits)], bytesPerEdit) {
		if len(seed) == bytesPerEdit {
			edits = append(edits, rand.New(rand.NewPCG(uint64(binary.LittleEndian.Uint32(seed)), 0)))
		}
	}
	return edits
}
