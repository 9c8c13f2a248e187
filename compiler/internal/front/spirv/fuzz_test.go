package spirv_test

import (
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/spirv"
	"github.com/selenite/selenite/compiler/internal/pipeline"
	"github.com/selenite/selenite/compiler/internal/pipeline/pipelinetest"
	"github.com/selenite/selenite/compiler/internal/spv"
	"github.com/selenite/selenite/compiler/internal/testkit"
)

// FuzzRead takes a few bytes as a list of edits to one of some sound modules. Changing a module's own bytes
// seldom gets past the decoder, and the fuzzer then spends its time trying to shorten kilobytes. A
// choice beyond the modules takes the bytes as they are.
func FuzzRead(f *testing.F) {
	modules := soundModules(f)
	for i := range modules {
		f.Add(uint8(i), []byte{byte(i), 0})
	}
	f.Add(uint8(len(modules)), fromSelenite(f, testkit.Shader{Text: "void main() {}"}))
	f.Fuzz(func(t *testing.T, choice uint8, data []byte) {
		if i := int(choice) % (len(modules) + 1); i < len(modules) {
			data = edited(modules[i], pipelinetest.Edits(data))
		}
		checkAnyBinary(t, data)
	})
}

func TestRandomEditsNeverFault(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	for _, module := range soundModules(t) {
		for range 30 {
			checkAnyBinary(t, edited(module, []*rand.Rand{random}))
		}
	}
}

// soundModules come from our own writer, since every worker of the fuzzer makes them again. Without
// the passes they keep their variables and calls, as glslang's do.
func soundModules(t testing.TB) (modules [][]byte) {
	for _, s := range append(testkit.Shaders(t, "compiler/testdata/spirv/*"), testkit.Pitfalls(t)...) {
		config := pipeline.Config{Stage: s.Stage.Extension(), Env: s.Env().String()}
		config.Passes.NoOptimize = true
		modules = append(modules, fromSelenite(t, s), []byte(translate(t, config, s.Text, "spirv")))
	}
	return modules
}

func checkAnyBinary(t *testing.T, data []byte) {
	var sources diag.Sources
	spirv.Listing(sources.Add("shader.spv", string(data)), &diag.List{})
	pipelinetest.Sound(t, pipeline.Config{Language: pipeline.SPIRV, Parts: []pipeline.Part{{Name: "shader.spv", Text: string(data)}}})
}

func edited(data []byte, edits []*rand.Rand) []byte {
	m, _ := spv.Decode(string(data))
	for _, random := range edits {
		edit(random, m)
	}
	data, _ = binary.Append(nil, binary.LittleEndian, m.Words())
	return data
}

// edit deletes, moves or repeats an instruction, or changes one word of it.
func edit(random *rand.Rand, m *spv.Module) {
	at, other := random.IntN(len(m.Instructions)), random.IntN(len(m.Instructions))
	switch in := &m.Instructions[at]; random.IntN(12) {
	case 0:
		m.Instructions = slices.Delete(m.Instructions, at, at+1)
	case 1:
		*in, m.Instructions[other] = m.Instructions[other], *in
	case 2:
		m.Instructions = slices.Insert(m.Instructions, other, *in)
	case 3:
		in.Op += spv.Op(random.IntN(17) - 8)
	case 4:
		in.Type = similarID(random, m, in.Type)
	default:
		if len(in.Operands) > 0 {
			editWord(random, m, in, &in.Operands[random.IntN(len(in.Operands))])
		}
	}
}

func editWord(random *rand.Rand, m *spv.Module, in *spv.Instruction, word *uint32) {
	changed := []uint32{*word + 1, *word - 1, *word ^ 1<<random.IntN(32), random.Uint32N(8), random.Uint32N(64), 1<<31 - 1, 1<<32 - 1}[random.IntN(7)]
	in.EachID(func(id *uint32) {
		if id == word {
			changed = similarID(random, m, *id)
		}
	})
	*word = changed
}

// similarID returns an id with the type or the opcode of another, which often keeps a module well typed.
func similarID(random *rand.Rand, m *spv.Module, id uint32) uint32 {
	at := slices.IndexFunc(m.Instructions, func(in spv.Instruction) bool { return in.Result == id })
	for tries := 0; at >= 0 && tries < 100; tries++ {
		old, candidate := &m.Instructions[at], &m.Instructions[random.IntN(len(m.Instructions))]
		if candidate.Result != id && (candidate.Op == old.Op || old.Type != 0 && candidate.Type == old.Type) {
			return candidate.Result
		}
	}
	return random.Uint32N(m.Bound)
}
