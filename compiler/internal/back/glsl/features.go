package glsl

import (
	"github.com/selenite/selenite/compiler/internal/builtins"
	"github.com/selenite/selenite/compiler/internal/types"
)

// feature is a part of the language that package builtins has no row for.
type feature struct {
	name string
	// desktop and es are the first versions that have it, or 0.
	desktop, es int
	// extensions bring it to earlier versions, on the desktop from extensibleFrom.
	extensibleFrom int
	extensions     [3]builtins.Extension
}

type anyOf = [3]builtins.Extension

var (
	arrayValues       = feature{name: "an array as a value", desktop: 120, es: 300}
	arraysOfArrays    = feature{name: "an array of arrays", desktop: 430, es: 310}
	bitOperators      = feature{name: "an operator on bits", desktop: 130, es: 300}
	attributeArrays   = feature{name: "an array as a vertex input", desktop: 150}
	varyingStructs    = feature{name: "a struct as an input or output", desktop: 150, es: 300}
	nestedVaryings    = feature{name: "aggregates inside one another as an input or output", desktop: 150}
	blockGrids        = feature{name: "an array of arrays of blocks", desktop: 430}
	memoryAtomics     = feature{name: "an atomic operation on memory", desktop: 420, es: 310}
	builtinBlocks     = feature{"a redeclared gl_PerVertex", 410, 320, 150, anyOf{builtins.ARB_separate_shader_objects, builtins.EXT_shader_io_blocks, builtins.OES_shader_io_blocks}}
	doubleAttributes  = feature{name: "a vertex input of doubles", desktop: 410}
	sampleInputs      = feature{"sample", 400, 320, 400, anyOf{builtins.ARB_gpu_shader5, builtins.OES_shader_multisample_interpolation}}
	uniformDefaults   = feature{name: "a uniform's default value", desktop: 120}
	uniformBlocks     = feature{"a uniform block", 140, 300, 140, anyOf{builtins.ARB_uniform_buffer_object}}
	varyingBlocks     = feature{"an input or output block", 150, 320, 150, anyOf{builtins.EXT_shader_io_blocks, builtins.OES_shader_io_blocks}}
	edgeLocations     = feature{"a location", 330, 300, 130, anyOf{builtins.ARB_explicit_attrib_location, builtins.ARB_separate_shader_objects}}
	varyingLocations  = feature{"a location", 410, 310, 140, anyOf{builtins.ARB_separate_shader_objects}}
	uniformLocations  = feature{"a location", 430, 310, 330, anyOf{builtins.ARB_explicit_uniform_location}}
	memberLocations   = feature{"a member's location", 440, 310, 140, anyOf{builtins.ARB_enhanced_layouts}}
	blendIndices      = feature{"a second colour source", 330, 0, 150, anyOf{builtins.ARB_explicit_attrib_location, builtins.ARB_separate_shader_objects}}
	bindings          = feature{"a binding", 420, 310, 130, anyOf{builtins.ARB_shading_language_420pack}}
	enhancedLayouts   = feature{"a component or transform feedback layout", 440, 0, 140, anyOf{builtins.ARB_enhanced_layouts}}
	vertexStreams     = feature{"a vertex stream", 400, 0, 400, anyOf{builtins.ARB_gpu_shader5}}
	instancedGeometry = feature{"geometry shader invocations", 400, 310, 400, anyOf{builtins.ARB_gpu_shader5}}
	coordinateOrigins = feature{"another origin for gl_FragCoord", 150, 0, 140, anyOf{builtins.ARB_fragment_coord_conventions}}
	earlyTests        = feature{"early fragment tests", 420, 310, 140, anyOf{builtins.ARB_shader_image_load_store}}
	depthLayouts      = feature{name: "a depth layout", desktop: 420}
	advancedBlending  = feature{"advanced blending", 0, 320, 140, anyOf{builtins.KHR_blend_equation_advanced}}
	preciseVariables  = feature{"precise", 400, 320, 400, anyOf{builtins.ARB_gpu_shader5, builtins.EXT_gpu_shader5, builtins.OES_gpu_shader5}}
	indexedResources  = feature{"a resource chosen at run time", 400, 320, 150, anyOf{builtins.ARB_gpu_shader5, builtins.EXT_gpu_shader5, builtins.OES_gpu_shader5}}
	movingGathers     = feature{"a gather offset that is not constant", 400, 320, 150, indexedResources.extensions}
	geometryPoints    = feature{"gl_PointSize", 150, 0, 150, anyOf{builtins.EXT_geometry_point_size, builtins.OES_geometry_point_size}}
	tessellatedPoints = feature{"gl_PointSize", 150, 0, 150, anyOf{builtins.EXT_tessellation_point_size, builtins.OES_tessellation_point_size}}
	interlocks        = feature{"an interlock", 0, 0, 420, anyOf{builtins.ARB_fragment_shader_interlock, builtins.NV_fragment_shader_interlock}}
	computeQuads      = feature{"derivatives in a compute shader", 0, 0, 430, anyOf{builtins.NV_compute_shader_derivatives}}
	vulkanRules       = feature{name: "any shader", desktop: 140, es: 310}

	stages = [...]feature{
		types.Vertex:         {desktop: 110, es: 100},
		types.TessControl:    {"a tessellation shader", 400, 320, 150, anyOf{builtins.ARB_tessellation_shader, builtins.EXT_tessellation_shader, builtins.OES_tessellation_shader}},
		types.TessEvaluation: {"a tessellation shader", 400, 320, 150, anyOf{builtins.ARB_tessellation_shader, builtins.EXT_tessellation_shader, builtins.OES_tessellation_shader}},
		types.Geometry:       {"a geometry shader", 150, 320, 150, anyOf{builtins.EXT_geometry_shader, builtins.OES_geometry_shader}},
		types.Fragment:       {desktop: 110, es: 100},
		types.Compute:        {"a compute shader", 430, 310, 420, anyOf{builtins.ARB_compute_shader}},
	}
)

func (d *dialect) isCore(f *feature) bool { return d.version.AtLeast(f.desktop, f.es) }

// extensionFor returns an extension that brings a feature, one that is on already if it can, or 0.
func (d *dialect) extensionFor(f *feature) (found builtins.Extension) {
	for _, e := range f.extensions {
		switch {
		case e == 0 || !e.OfferedIn(d.version):
		case d.target.Has(e):
			return e
		case found == 0 && d.version.AtLeast(f.extensibleFrom, 100) && d.mayEnable(e):
			found = e
		}
	}
	return found
}

// has reports whether a feature is there without a further extension.
func (d *dialect) has(f *feature) bool {
	if d.isCore(f) {
		return true
	}
	e := d.extensionFor(f)
	return e != 0 && d.target.Has(e)
}

// obtain reports whether a feature can be had, and enables the extension that it needs.
func (d *dialect) obtain(f *feature) bool {
	if d.isCore(f) {
		return true
	}
	e := d.extensionFor(f)
	if e != 0 {
		d.enable(e)
	}
	return e != 0
}

// need obtains a feature or refuses it.
func (d *dialect) need(f *feature) {
	if !d.obtain(f) {
		d.refuse(f.name)
	}
}

// notYet is a version that no output has.
const notYet = 1000

// oldestBases gives, for the extensions that Khronos's compiler limits, the first desktop version to which
// retargeting adds one. A source that enables it earlier keeps it.
var oldestBases = [...]int16{
	builtins.ARB_texture_gather: 130, builtins.ARB_texture_cube_map_array: 130, builtins.ARB_sample_shading: 130,
	builtins.ARB_shader_image_load_store: 140, builtins.ARB_shading_language_packing: 130,
	builtins.ARB_draw_instanced: 140, builtins.ARB_shader_atomic_counters: 140,
	builtins.ARB_gpu_shader5: 150, builtins.ARB_gpu_shader_fp64: 150, builtins.ARB_shader_bit_encoding: 150,
	builtins.ARB_texture_multisample: 150, builtins.ARB_shader_storage_buffer_object: 150, builtins.ARB_viewport_array: 150,
	builtins.ARB_derivative_control: 400, builtins.ARB_texture_query_lod: 400, builtins.ARB_shader_image_size: 420,
	builtins.ARB_texture_query_levels: 430, builtins.ARB_shader_texture_image_samples: 430, builtins.ARB_shader_group_vote: 430,
	builtins.ARB_shader_draw_parameters: 440,
	builtins.ARB_gpu_shader_int64:       450, builtins.AMD_gpu_shader_int64: 450, builtins.ARB_shader_atomic_counter_ops: 450,
	builtins.ARB_shader_ballot: 450, builtins.ARB_shader_clock: 450, builtins.ARB_fragment_shader_interlock: 450,
	builtins.NV_fragment_shader_interlock: 450, builtins.ARB_shader_viewport_layer_array: 450, builtins.ARB_compute_shader: 420, builtins.EXT_texture_query_lod: notYet, builtins.ARB_ES3_1_compatibility: notYet,
}

// mayEnable reports whether the output can have an extension.
func (d *dialect) mayEnable(e builtins.Extension) bool {
	return d.target.Has(e) || int(e) >= len(oldestBases) || int(oldestBases[e]) <= d.version.Number
}

// adopt enables the extensions of a spelling, and reports whether there is one and the output can have them.
func (d *dialect) adopt(spelling builtins.Spelling) bool {
	for _, e := range spelling.Extensions {
		if !d.mayEnable(e) {
			return false
		}
	}
	d.enable(spelling.Extensions...)
	return spelling.Name != ""
}
