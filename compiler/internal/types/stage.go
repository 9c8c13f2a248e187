package types

// Stage is a place in the pipeline.
type Stage uint8

// The stages.
const (
	Vertex Stage = iota
	TessControl
	TessEvaluation
	Geometry
	Fragment
	Compute
)

var stageExtensions = [...]string{"vert", "tesc", "tese", "geom", "frag", "comp"}

// StageNamed returns the stage with a file extension, such as "frag".
func StageNamed(extension string) (Stage, bool) { return named[Stage](stageExtensions[:], extension) }

// Extension returns the stage's file extension, without a dot.
func (s Stage) Extension() string { return stageExtensions[s] }

// String names the stage in words, for messages.
func (s Stage) String() string {
	return [...]string{"vertex", "tessellation control", "tessellation evaluation", "geometry", "fragment", "compute"}[s]
}

// Env is the API whose rules apply.
type Env uint8

// The environments. AnyEnv asks a front end to choose; a module never has it.
const (
	AnyEnv Env = iota
	OpenGL
	Vulkan
)

var envNames = [...]string{"", "opengl", "vulkan"}

// EnvNamed returns the environment called "opengl" or "vulkan", or AnyEnv for "".
func EnvNamed(name string) (Env, bool) { return named[Env](envNames[:], name) }

func (e Env) String() string { return envNames[e] }
