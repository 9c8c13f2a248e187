package project

import "strings"

// Feed is a value that the preview gives a uniform on every frame.
type Feed struct {
	// Kind is one of the feeds in web/preview/feeds.ts, or empty for a uniform that the user sets.
	Kind string `json:"feed,omitempty"`
	// Of is the sampler whose size the feed "size" gives.
	Of string `json:"of,omitempty"`
}

type feedRow struct{ name, kind string }

var (
	canvasFeeds = []feedRow{
		{"u_time", "time"}, {"u_delta", "delta"}, {"u_frame", "frame"}, {"u_date", "date"},
		{"u_resolution", "resolution"}, {"u_mouse", "pointer"},
	}
	shadertoyFeeds = []feedRow{
		{"iResolution", "resolution"}, {"iTime", "time"}, {"iTimeDelta", "delta"}, {"iFrameRate", "frameRate"},
		{"iSampleRate", "sampleRate"}, {"iFrame", "frame"}, {"iDate", "date"}, {"iMouse", "click"},
		{"iChannelTime[0]", "time"}, {"iChannelTime[1]", "time"}, {"iChannelTime[2]", "time"}, {"iChannelTime[3]", "time"},
	}
	sandboxFeeds    = []feedRow{{"time", "time"}, {"resolution", "resolution"}, {"mouse", "pointerFraction"}, {"surfaceSize", "surfaceSize"}}
	transitionFeeds = []feedRow{{"progress", "progress"}, {"ratio", "ratio"}}
)

func (c Convention) feeds() []feedRow {
	switch c {
	case Shadertoy:
		return shadertoyFeeds
	case Sandbox:
		return sandboxFeeds
	case Transition:
		return transitionFeeds
	}
	return canvasFeeds
}

// cameraFeeds are matched whatever the case, underscores, "u" in front or "matrix" behind, so that
// u_model, uModelMatrix and modelMatrix all mean the same.
var cameraFeeds = []feedRow{
	{"model", "model"}, {"world", "model"}, {"view", "view"}, {"projection", "projection"}, {"proj", "projection"},
	{"modelview", "modelView"}, {"mv", "modelView"}, {"viewprojection", "viewProjection"},
	{"modelviewprojection", "modelViewProjection"}, {"mvp", "modelViewProjection"}, {"normal", "normalMatrix"},
}

// Feed returns what the host gives a uniform, which may be a member of a block.
func (c Convention) Feed(uniform string, isMatrix bool) Feed {
	name := uniform[strings.LastIndexByte(uniform, '.')+1:]
	if isMatrix {
		plain := strings.TrimSuffix(strings.ToLower(strings.ReplaceAll(name, "_", "")), "matrix")
		return findFeed(cameraFeeds, strings.TrimPrefix(plain, "u"))
	}
	if index, ok := strings.CutPrefix(name, "iChannelResolution["); ok && c == Shadertoy {
		return Feed{"size", "iChannel" + strings.TrimSuffix(index, "]")}
	}
	if sampler, ok := strings.CutSuffix(name, "Resolution"); ok && strings.HasPrefix(name, "u_tex") && c == GLSLCanvas {
		return Feed{"size", sampler}
	}
	if name == "cameraPosition" || name == "u_camera" {
		return Feed{Kind: "camera"}
	}
	return findFeed(c.feeds(), name)
}

func findFeed(rows []feedRow, name string) Feed {
	for _, row := range rows {
		if row.name == name {
			return Feed{Kind: row.kind}
		}
	}
	return Feed{}
}

// DefaultChannel returns what a sampler reads until the user chooses.
func (c Convention) DefaultChannel(sampler string) Channel {
	digit, isBuffer := strings.CutPrefix(sampler, "u_buffer")
	switch {
	case c == GLSLCanvas && isBuffer:
		return NewChannel("buffer" + digit)
	case c == Sandbox && sampler == "backbuffer":
		return NewChannel(string(Main))
	case c == Shadertoy:
		return NewChannel(SourceNoise)
	case sampler == "to", strings.HasSuffix(sampler, "1"):
		return NewChannel(SourceGradient)
	}
	return NewChannel(SourceChecker)
}

// Attribute guesses from its name what a vertex input, or a fragment input that no vertex shader
// writes, should hold: "position", "normal", "tangent", "color" or "uv". It is empty without a clue.
func Attribute(name string) string {
	name = strings.ToLower(name)
	for _, row := range []feedRow{
		{"norm", "normal"}, {"tangent", "tangent"}, {"col", "color"},
		{"uv", "uv"}, {"tex", "uv"}, {"pos", "position"}, {"vert", "position"},
	} {
		if strings.Contains(name, row.name) {
			return row.kind
		}
	}
	return ""
}
