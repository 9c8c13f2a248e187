package shadergen

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"runtime/debug"
	"strings"
	"testing"
	"time"

	"github.com/selenite/selenite/compiler/internal/assist/reduce"
	"github.com/selenite/selenite/compiler/internal/back/glsl"
	"github.com/selenite/selenite/compiler/internal/back/spirv"
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/eval"
	"github.com/selenite/selenite/compiler/internal/interp"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/passes"
	"github.com/selenite/selenite/compiler/internal/pipeline"
	"github.com/selenite/selenite/compiler/internal/testkit"
	"github.com/selenite/selenite/compiler/internal/types"
)

var (
	shaderCount = flag.Uint64("shaders", 300, "how many shaders to generate")
	firstSeed   = flag.Uint64("first", 0, "the seed of the first shader")
)

// patience is far above what one shader takes, with its reduction, on the busiest machine.
const patience = 10 * time.Minute

// mismatch is a stage of the compiler that failed or changed a shader's behaviour.
type mismatch struct {
	// stage is all that must stay the same while the shader is reduced.
	stage, detail string
}

// variant is one way of compiling.
type variant struct {
	name, target string
	options      passes.Options
	// version is the GLSL to make, if not the source's. It may refuse what it cannot express.
	version types.Version
	// forms are the outputs that are compiled again.
	forms []form
}

func (v *variant) retargets() bool { return v.version != types.Version{} }

// excuses reports whether the variant's version cannot express the shader, and says so.
func (v *variant) excuses(report pipeline.Report) bool {
	return v.retargets() && report.Failed() && report.Fault == nil
}

// form is one of the compiler's outputs. The name of its file tells the language.
type form struct {
	name, file string
	print      func(c *pipeline.Compilation, bottom *ir.Module) (string, pipeline.Report)
}

func glslOf(name string, options glsl.Options) form {
	return form{name, "out.frag", func(c *pipeline.Compilation, bottom *ir.Module) (string, pipeline.Report) {
		output, report := c.PrintGLSL(bottom, options)
		return output.Text, report
	}}
}

var (
	asGLSL       = glslOf("the GLSL", glsl.Options{})
	asObfuscated = glslOf("the obfuscated GLSL", glsl.Options{Obfuscate: true})
	asDesktop    = glslOf("the GLSL 450", glsl.Options{Version: types.Desktop450})
	asSPIRV      = form{"the SPIR-V", "out.spv", func(_ *pipeline.Compilation, bottom *ir.Module) (string, pipeline.Report) {
		var diags diag.List
		if binary := spirv.Emit(bottom, spirv.Options{}, &diags); !diags.HasErrors() {
			return string(binary.Bytes()), pipeline.Report{}
		}
		return "", pipeline.Report{Diagnostics: diags.Items}
	}}
	asBottomText = form{"the text of Bottom IR", "out.ll", func(c *pipeline.Compilation, bottom *ir.Module) (string, pipeline.Report) {
		listing, report := c.LLVM(bottom)
		return listing.Text, report
	}}
	asTopText = form{"the text of Top IR", "out.ll", func(c *pipeline.Compilation, _ *ir.Module) (string, pipeline.Report) {
		return asBottomText.print(c, c.Top)
	}}
)

// variantsFor always has the three targets with their GLSL. The other ways of compiling take turns.
func variantsFor(seed uint64) []variant {
	variants := []variant{{name: "vector"}, {name: "scalar", target: "scalar"}, {name: "minimal", target: "minimal"}, {}}
	random := rand.New(rand.NewPCG(seed, 0))
	switch extra := &variants[3]; seed % 8 {
	case 0, 2:
		*extra = variant{name: "O0", options: passes.Options{NoOptimize: true}}
	case 1:
		*extra = variant{name: "physical", target: "physical"}
	default:
		// Passes must also be right on what the others would have cleaned up.
		extra.name = "some passes"
		for _, pass := range passes.List() {
			if random.IntN(4) == 0 {
				extra.options.Disable = append(extra.options.Disable, pass.Name)
			}
		}
		for _, s := range passes.Switches() {
			if random.IntN(4) == 0 && s.Name != "physical-io" {
				extra.options.Enable = append(extra.options.Enable, s.Name)
			}
		}
	}
	for i := range variants {
		if variants[i].target != "physical" {
			variants[i].forms = []form{asGLSL}
		}
	}
	if chosen := &variants[random.IntN(len(variants))]; chosen.forms != nil {
		others := []form{asSPIRV, asSPIRV, asSPIRV, asSPIRV, asDesktop, asObfuscated, asBottomText, asTopText}
		chosen.forms = append(chosen.forms, others[random.IntN(len(others))])
	}
	old := []types.Version{types.ES100, {Number: 120}}[random.IntN(2)]
	return append(variants, retargeted(old, random.IntN(3) == 0))
}

func retargeted(version types.Version, noOptimize bool) variant {
	return variant{name: "old", version: version, options: passes.Options{NoOptimize: noOptimize},
		forms: []form{glslOf("the GLSL "+version.String(), glsl.Options{Version: version})}}
}

// trial compares the forms of one shader with its Top IR.
type trial struct {
	stimulus
	want behaviour
}

func start(config pipeline.Config, name, text string) *pipeline.Compilation {
	config.Parts, config.Passes.Verify = []pipeline.Part{{Name: name, Text: text}}, true
	config.Language, _ = pipeline.Detect(name, text)
	c, err := pipeline.Start(config)
	if err != nil {
		panic(err)
	}
	return c
}

func failure(stage string, report pipeline.Report) *mismatch {
	switch {
	case report.Fault != nil:
		return &mismatch{stage + " faults", report.Fault.Error()}
	case report.Failed():
		return &mismatch{stage + " is refused", report.Diagnostics[0].Message}
	}
	return nil
}

// newTrial also makes sure that the shader computes no infinity or NaN, which passes need not preserve.
func newTrial(c *pipeline.Compilation) (*trial, *mismatch) {
	if bad := failure("the source", c.Report); bad != nil {
		return nil, bad
	}
	m, err := interp.New(c.Top)
	if err != nil {
		return nil, &mismatch{"the source cannot run", err.Error()}
	}
	var undefined *mismatch
	m.Trace = func(step interp.Step) {
		if undefined == nil && step.Result.Type != nil && !eval.IsFinite(&step.Result) {
			undefined = &mismatch{"the source is undefined", step.Value.Describe()}
		}
	}
	t := &trial{stimulus: stimulusFor(m)}
	if t.want, err = t.run(m); err != nil {
		return nil, &mismatch{"the source cannot run", err.Error()}
	}
	return t, undefined
}

func (t *trial) check(stage string, module *ir.Module) *mismatch {
	m, err := interp.New(module)
	var got behaviour
	if err == nil {
		got, err = t.run(m)
	}
	if err != nil {
		return &mismatch{stage + " cannot run", err.Error()}
	}
	if difference := got.differenceFrom(t.want); difference != "" {
		return &mismatch{stage + " differs", difference}
	}
	return nil
}

// readBack compiles some output, which the name's extension tells the language of, and runs its Top IR.
func (t *trial) readBack(stage, name, text string, report pipeline.Report) *mismatch {
	if bad := failure("making "+stage, report); bad != nil {
		return bad
	}
	c := start(pipeline.Config{}, name, text)
	bad := failure(stage, c.Report)
	if bad == nil {
		bad = t.check(stage, c.Top)
	}
	if bad != nil && name == "out.frag" {
		bad.detail += "\n" + text
	}
	return bad
}

// everyPass runs the shader after each pass that changes it, and then what the back ends make of it.
func (t *trial) everyPass(c *pipeline.Compilation, v variant) (bad *mismatch) {
	options := c.PassOptions(glsl.Options{Version: v.version})
	options.Target, _ = passes.Preset(v.target, options.Target)
	options.NoOptimize, options.Enable, options.Disable, options.Extra = v.options.NoOptimize, v.options.Enable, v.options.Disable, v.options.Extra
	options.After = func(step passes.Step, m *ir.Module) {
		if step.Changed && bad == nil {
			bad = t.check(v.name+": the IR after "+step.Name, m)
		}
	}
	bottom, report := c.Optimize(options)
	if bad != nil || v.excuses(report) {
		return bad
	}
	bad = failure(v.name+": optimising", report)
	for i := 0; i < len(v.forms) && bad == nil; i++ {
		if text, report := v.forms[i].print(c, bottom); !v.excuses(report) {
			bad = t.readBack(v.name+": "+v.forms[i].name, v.forms[i].file, text, report)
		}
	}
	return bad
}

// firstMismatch takes a shader through some variants.
func firstMismatch(source string, variants []variant) *mismatch {
	c := start(pipeline.Config{}, "shader.frag", source)
	t, bad := newTrial(c)
	for _, v := range variants {
		// Old versions have no unsigned integers, so they would refuse these in any case.
		if bad == nil && !(v.retargets() && strings.Contains(source, "uvec4 hash")) {
			bad = t.everyPass(c, v)
		}
	}
	return bad
}

// reduced returns a small shader that goes wrong at the same stage.
func reduced(source string, variants []variant, bad *mismatch) (string, *mismatch) {
	var guilty []variant
	for _, v := range variants {
		if strings.Contains(bad.stage, v.name+":") {
			guilty = append(guilty, v)
		}
	}
	small := reduce.Run(source, func(candidate string) bool {
		found := firstMismatch(candidate, guilty)
		same := found != nil && found.stage == bad.stage && (bad.stage != "the source is refused" || found.detail == bad.detail)
		if same {
			bad = found
		}
		return same
	})
	for _, v := range guilty {
		bad.detail += fmt.Sprintf("\n-O0: %v, enabled: %v, disabled: %v", v.options.NoOptimize, v.options.Enable, v.options.Disable)
	}
	return small, bad
}

func TestCompilingPreservesBehaviour(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(1600))
	failures := map[string][]uint64{}
	for seed := *firstSeed; seed < *firstSeed+*shaderCount; seed++ {
		watchdog := time.AfterFunc(patience, func() { panic(fmt.Sprint("the compiler hangs on seed ", seed)) })
		source, variants := Generate(seed), variantsFor(seed)
		if bad := firstMismatch(source, variants); bad != nil {
			if failures[bad.stage] = append(failures[bad.stage], seed); len(failures[bad.stage]) == 1 {
				small, bad := reduced(source, variants, bad)
				t.Errorf("seed %d: %s, reduced to\n%s\n%s", seed, bad.stage, small, bad.detail)
			}
		}
		watchdog.Stop()
		if done := seed - *firstSeed + 1; done%1000 == 0 {
			t.Logf("%d shaders have run, with %d kinds of mismatch", done, len(failures))
		}
	}
	for stage, seeds := range failures {
		t.Errorf("%s for the seeds %v", stage, seeds)
	}
}

func TestKnownHardShaders(t *testing.T) {
	variants := append(variantsFor(0)[:4], variant{name: "dead code", options: passes.Options{Disable: []string{"dce", "coalesce"}}})
	for i := range variants {
		variants[i].forms = []form{asGLSL, asSPIRV, asBottomText}
	}
	variants[0].forms = append(variants[0].forms, asTopText, asDesktop)
	variants = append(variants, retargeted(types.ES100, false), retargeted(types.ES100, true))
	for _, shader := range append(testkit.Pitfalls(t), testkit.Shaders(t, "compiler/internal/shadergen/testdata/*.frag")...) {
		if bad := firstMismatch(shader.Text, variants); bad != nil {
			t.Errorf("%s: %s: %s", shader.Name, bad.stage, bad.detail)
		}
	}
}

// Each of these faults must be caught, and blamed on the pass that has it, within a hundred shaders.
func TestPlantedFaultsAreCaught(t *testing.T) {
	for _, fault := range [][2]ir.Op{{ir.OpLt, ir.OpLe}, {ir.OpMod, ir.OpRem}, {ir.OpFloor, ir.OpTrunc}, {ir.OpOr, ir.OpXor}, {ir.OpMin, ir.OpMax}} {
		wrong := &passes.Extra{Info: passes.Info{Name: "wrong"}, After: "inline", Run: func(m *ir.Module) bool {
			m.Entry().Body.Walk(func(v *ir.Value) {
				if v.Op == fault[0] {
					v.Op = fault[1]
				}
			})
			return true
		}}
		var bad *mismatch
		for seed := uint64(0); seed < 100 && bad == nil; seed++ {
			bad = firstMismatch(Generate(seed), []variant{{name: "vector", options: passes.Options{Extra: wrong}}})
		}
		if bad == nil || !strings.Contains(bad.stage, "after wrong") {
			t.Errorf("taking %v for %v gives %v", fault[0], fault[1], bad)
		}
	}
}

func TestGlslangAcceptsGeneratedShaders(t *testing.T) {
	var paths []string
	for seed := range uint64(40) {
		paths = append(paths, testkit.File(t, fmt.Sprint(seed, ".", types.Fragment.Extension()), []byte(Generate(seed))))
	}
	testkit.Tool(t, "glslangValidator", paths...)
}

func TestSeedDecidesTheShader(t *testing.T) {
	if first := Generate(7); first != Generate(7) || first == Generate(8) {
		t.Error("a shader must depend on its seed, and on nothing else")
	}
}
