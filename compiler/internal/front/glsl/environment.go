package glsl

import (
	"slices"
	"strings"

	"github.com/selenite/selenite/compiler/internal/builtins"
	"github.com/selenite/selenite/compiler/internal/diag"
	pp "github.com/selenite/selenite/compiler/internal/front/preprocess"
	"github.com/selenite/selenite/compiler/internal/types"
)

// preprocessFor preprocesses the source, and settles its environment.
func preprocessFor(options Options, errors *diag.List) (*pp.Result, types.Env) {
	env := options.Env
	if env == types.AnyEnv && slices.ContainsFunc(options.Parts, mayTestForVulkan) {
		// The choice defines a macro, so it is made on a trial run.
		trial := options
		trial.Sources, trial.Parts = &diag.Sources{}, nil
		for _, part := range options.Parts {
			trial.Parts = append(trial.Parts, trial.Sources.Add(part.Name, part.Text))
		}
		env = environmentNeeded(preprocessIn(trial, types.OpenGL, &diag.List{}))
	}
	source := preprocessIn(options, env, errors)
	if env == types.AnyEnv {
		env = environmentNeeded(source)
	}
	return source, env
}

func mayTestForVulkan(file *diag.File) bool {
	return strings.Contains(file.Text, "VULKAN") || strings.Contains(file.Text, "include")
}

func preprocessIn(options Options, env types.Env, errors *diag.List) *pp.Result {
	return pp.Run(pp.Options{
		Input:  options.Input,
		Vulkan: env == types.Vulkan,
		HasExtension: func(name string, version pp.Version) bool {
			extension, known := builtins.ExtensionNamed(name)
			return known && extension.OfferedIn(versionOf(version))
		},
	}, errors)
}

func versionOf(written pp.Version) types.Version {
	version := types.Version{Number: written.Number}
	switch {
	case written.ES:
		version.Profile = types.ES
	case written.Compatibility:
		version.Profile = types.Compatibility
	}
	return version
}

// environmentNeeded looks for the words that only Vulkan has.
func environmentNeeded(source *pp.Result) types.Env {
	if !versionOf(source.Version).AtLeast(vulkanGLSL.desktop, vulkanGLSL.es) {
		return types.OpenGL
	}
	inLayout, inUniform := false, false
	for i := range source.Tokens {
		switch token := &source.Tokens[i]; {
		case token.Kind == pp.RParen:
			inLayout = false
		case token.Kind == pp.Semicolon || token.Kind == pp.LBrace:
			inUniform = false
		case token.Kind != pp.Ident:
		case token.Text == "layout":
			inLayout = source.Tokens[i+1].Kind == pp.LParen
		case token.Text == "uniform":
			inUniform = true
		case token.Text == "gl_VertexIndex", token.Text == "gl_InstanceIndex",
			inLayout && isVulkanLayout(token.Text),
			inUniform && source.Tokens[i+1].Kind == pp.Ident && isVulkanType(token.Text):
			return types.Vulkan
		}
	}
	return types.OpenGL
}

func isVulkanLayout(name string) bool {
	rule := layoutRuleNamed(name)
	return rule != nil && rule.vulkan
}

func isVulkanType(name string) bool {
	t := builtins.TypeNamed(name)
	return t != nil && t.Kind == types.Opaque &&
		slices.Contains([]types.Class{types.Texture, types.Sampler, types.Subpass}, t.Resource.Class)
}

// Preprocess returns the tokens that Check parses, for a caller that knows the environment.
func Preprocess(options Options, errors *diag.List) *pp.Result {
	return preprocessIn(options, options.Env, errors)
}
