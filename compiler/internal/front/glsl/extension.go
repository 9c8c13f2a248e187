package glsl

import (
	"slices"
	"strings"

	"github.com/selenite/selenite/compiler/internal/builtins"
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/glsl/syntax"
	pp "github.com/selenite/selenite/compiler/internal/front/preprocess"
	"github.com/selenite/selenite/compiler/internal/types"
)

// dialect is the language as it stands at one point of the source: #extension changes it on the way.
type dialect struct {
	target *builtins.Target
	// ahead are the directives not yet reached.
	ahead []pp.Extension
}

func newDialect(source *pp.Result, stage types.Stage, env types.Env) dialect {
	return dialect{target: builtins.NewTarget(versionOf(source.Version), stage, env), ahead: source.Extensions}
}

// advanceTo obeys the directives that come before a token.
func (d *dialect) advanceTo(token int) {
	for ; len(d.ahead) > 0 && d.ahead[0].Before <= token; d.ahead = d.ahead[1:] {
		directive := d.ahead[0]
		if extension, known := builtins.ExtensionNamed(directive.Name); known {
			d.set(extension, directive.Behavior)
		} else if directive.Name == "all" {
			for extension := range builtins.AllExtensions() {
				d.set(extension, directive.Behavior)
			}
		}
	}
}

func (d *dialect) set(extension builtins.Extension, behavior pp.Behavior) {
	if behavior == pp.Disable {
		d.target.Disable(extension)
	} else if extension.OfferedIn(d.target.Version) {
		d.target.Enable(extension)
	}
}

// Classify serves the parser.
func (d *dialect) Classify(word string, token int) syntax.Class {
	d.advanceTo(token)
	switch d.target.Word(word) {
	case builtins.Keyword:
		return syntax.IsKeyword
	case builtins.TypeName:
		return syntax.IsType
	case builtins.Reserved:
		return syntax.IsReserved
	}
	return syntax.Free
}

// Unlock says what would make a name available, or "" if nothing would.
func (d *dialect) Unlock(word string) string {
	if how := d.target.WhatEnables(word); how != "" {
		return "'" + word + "' needs " + how
	}
	return ""
}

// checkDirectives judges the extensions asked for, and reports whether reading on is of any use.
func (c *checker) checkDirectives(source *pp.Result) bool {
	if c.module.Env == types.Vulkan && !c.require(source.Version.Span, "Vulkan", vulkanGLSL) {
		return false
	}
	for _, directive := range source.Extensions {
		extension, known := builtins.ExtensionNamed(directive.Name)
		switch subject := outOfScope(directive.Name); {
		case directive.Name == "all" || directive.Behavior == pp.Disable:
		case subject != "":
			c.errorf(directive.Span, "%s (%s) are not supported", subject, directive.Name)
			return false
		case !known && directive.Behavior == pp.Require:
			c.errorf(directive.Span, "the extension %s is not supported", directive.Name)
			return false
		case !known:
			c.errors.Warnf(directive.Span, "the extension %s is not supported", directive.Name)
		case !extension.OfferedIn(c.version):
			c.errors.Warnf(directive.Span, "%s is not an extension of %s, and has no effect", directive.Name, c.version.Title())
		case !slices.Contains(c.module.Extensions, directive.Name):
			c.module.Extensions = append(c.module.Extensions, directive.Name)
		}
	}
	return true
}

// outOfScope names the kind of shader that an extension brings, if it is one that changes the whole language.
func outOfScope(extension string) string {
	switch {
	case strings.Contains(extension, "_ray_tracing"), strings.Contains(extension, "_ray_query"):
		return "ray tracing shaders"
	case strings.Contains(extension, "_mesh_shader"):
		return "mesh shaders"
	}
	return ""
}

// blameUnsupportedExtensions ties the first error to the extensions that were enabled in vain.
func (c *checker) blameUnsupportedExtensions(source *pp.Result) {
	var first *diag.Diagnostic
	for _, d := range c.errors.Items {
		if d.Severity == diag.Error && (first == nil || d.Span.Start < first.Span.Start) {
			first = d
		}
	}
	for _, directive := range source.Extensions {
		if _, known := builtins.ExtensionNamed(directive.Name); first != nil && !known && directive.Behavior == pp.Enable {
			first.Note("the shader enables %s, which is not supported", directive.Name)
		}
	}
}
