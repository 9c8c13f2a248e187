package glsl

import (
	"slices"
	"strings"

	"github.com/selenite/selenite/compiler/internal/builtins"
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/types"
)

// feature is a part of the language that came with a version or an extension. A version of 0 is never.
// Built-in names and keywords have their own table, in package builtins.
type feature struct {
	desktop, es int
	extensions  []builtins.Extension
}

func since(desktop, es int, extensions ...builtins.Extension) feature {
	return feature{desktop, es, extensions}
}

var (
	always     = since(110, 100)
	vulkanGLSL = since(140, 310)

	straySemicolons = since(460, 0)
	floatSuffix     = since(120, 300)
	integerBits     = since(130, 300)
	doubles         = since(400, 0, builtins.ARB_gpu_shader_fp64)
	longIntegers    = since(0, 0, builtins.ARB_gpu_shader_int64, builtins.AMD_gpu_shader_int64)
	matrixOfMatrix  = since(120, 100)
	arrayValues     = since(120, 300)
	arraysOfArrays  = since(430, 310)
	vectorLength    = since(420, 310, builtins.ARB_shading_language_420pack)
	localPrototypes = since(110, 0)
	uniformDefaults = since(120, 0)
	// pack420 brings initialiser lists, swizzles of scalars, and local constants computed at run time.
	pack420 = since(420, 0, builtins.ARB_shading_language_420pack)
	// freeQualifiers brings qualifiers in any order, and bindings.
	freeQualifiers = since(420, 310, builtins.ARB_shading_language_420pack)
	dynamicHandles = since(400, 320, builtins.ARB_gpu_shader5, builtins.EXT_gpu_shader5, builtins.OES_gpu_shader5)

	inAndOut         = since(130, 300)
	structVaryings   = since(150, 300)
	attributeArrays  = since(150, 0)
	doubleAttributes = since(410, 0)
	uniformBlocks    = since(140, 300, builtins.ARB_uniform_buffer_object)
	bufferBlocks     = since(430, 310, builtins.ARB_shader_storage_buffer_object)
	ioBlocks         = since(150, 320, builtins.ARB_separate_shader_objects, builtins.EXT_shader_io_blocks, builtins.OES_shader_io_blocks)

	geometryStage     = since(150, 320, builtins.EXT_geometry_shader, builtins.OES_geometry_shader)
	tessellationStage = since(400, 320, builtins.ARB_tessellation_shader, builtins.EXT_tessellation_shader, builtins.OES_tessellation_shader)
	computeStage      = since(430, 310, builtins.ARB_compute_shader)

	geometryPointSize     = since(110, 0, builtins.EXT_geometry_point_size, builtins.OES_geometry_point_size)
	tessellationPointSize = since(110, 0, builtins.EXT_tessellation_point_size, builtins.OES_tessellation_point_size)

	attributeLocations = since(330, 300, builtins.ARB_explicit_attrib_location, builtins.ARB_separate_shader_objects)
	varyingLocations   = since(410, 310, builtins.ARB_separate_shader_objects)
	uniformLocations   = since(430, 310, builtins.ARB_explicit_uniform_location)
	memberLocations    = since(440, 320, builtins.ARB_enhanced_layouts, builtins.EXT_shader_io_blocks, builtins.OES_shader_io_blocks)
	enhancedLayouts    = since(440, 0, builtins.ARB_enhanced_layouts)
	dualSourceBlending = since(330, 310, builtins.ARB_explicit_attrib_location, builtins.ARB_separate_shader_objects)
	bindings           = since(420, 310, builtins.ARB_shading_language_420pack, builtins.ARB_shader_atomic_counters)
	counterOffsets     = since(420, 310, builtins.ARB_shader_atomic_counters, builtins.ARB_enhanced_layouts)
	images             = since(420, 310, builtins.ARB_shader_image_load_store)
	streams            = since(150, 0)
	blockLocations     = since(440, 310, builtins.ARB_enhanced_layouts)
	instancedGeometry  = since(400, 310, builtins.ARB_gpu_shader5)
	coordConventions   = since(150, 0, builtins.ARB_fragment_coord_conventions)
	conservativeDepth  = since(420, 0)
	advancedBlending   = since(0, 320, builtins.KHR_blend_equation_advanced)
	interlocks         = since(0, 0, builtins.ARB_fragment_shader_interlock, builtins.NV_fragment_shader_interlock)
	computeDerivatives = since(0, 0, builtins.NV_compute_shader_derivatives)
)

func (c *checker) has(f feature) bool {
	return c.version.AtLeast(f.desktop, f.es) || c.target.Has(f.extensions...)
}

// require reports an error that says what would allow the subject, unless the feature is there.
func (c *checker) require(span diag.Span, subject string, f feature) bool {
	if c.has(f) {
		return true
	}
	first, ways := types.Version{Number: f.desktop}, []string(nil)
	if c.version.IsES() {
		first = types.Version{Number: f.es, Profile: types.ES}
	}
	if first.Number != 0 {
		ways = append(ways, first.Title())
	}
	if at := slices.IndexFunc(f.extensions, func(e builtins.Extension) bool { return e.OfferedIn(c.version) }); at >= 0 {
		ways = append(ways, "#extension "+f.extensions[at].String())
	}
	if ways == nil {
		c.errorf(span, "%s is not available in %s", subject, c.version.Title())
	} else {
		c.errorf(span, "%s needs %s", subject, strings.Join(ways, ", or ")).Note("this shader is %s", c.version.Title())
	}
	return false
}
