package main

import (
	"image/color"
	"image/png"
	"os"
	"strings"
	"testing"
)

var runnable = map[string]string{
	"toy.frag": "uniform float gain; // = 2.0\nvoid mainImage(out vec4 c, vec2 p) { c = vec4(floor(p) / iResolution.xy, iTime * gain, 1); }",
	"corner.frag": "precision highp float;\nvarying vec2 uv;\n" +
		"void main() { if (uv.x > 0.5 && uv.y < 0.5) discard; gl_FragColor = vec4(step(0.5, uv), 2.0, 0.5); }",
	"copy.frag":    "#version 300 es\nprecision highp float;\nuniform sampler2D t;\nout vec4 c;\nvoid main() { c = texelFetch(t, ivec2(gl_FragCoord.xy), 0); }",
	"move.vert":    "attribute vec3 p;\nuniform bool flip;\nvoid main() { gl_Position = vec4(flip ? -p : p, 1.0); }",
	"square.comp":  "#version 430\nlayout(local_size_x = 2) in;\nbuffer B { int v[]; };\nvoid main() { v[gl_GlobalInvocationID.x] *= v[gl_GlobalInvocationID.x]; }",
	"endless.frag": "#version 330\nout vec4 c;\nvoid main() {\n    for (c = vec4(0); c.x < 2.0;) c = fract(c + 0.1);\n}",
}

func TestRunPrints(t *testing.T) {
	inDirectory(t, runnable)
	for line, want := range map[string]string{
		"toy.frag --size 8,4 --pixel 2,3 --time 0.25":        "outColor = (0.25, 0.75, 0.5, 1)\n",
		"toy.frag --time 1 --set gain=3 --ir top":            "outColor = (0.5, 0.5, 3, 1)\n",
		"corner.frag --pixel 200,3":                          "discarded\n",
		"corner.frag --set uv=0,1 --target physical":         "gl_FragColor = (0, 1, 2, 0.5)\n",
		"move.vert --set p=1,2,3 --set flip=true":            "gl_Position = (-1, -2, -3, 1)\n",
		"square.comp --groups 2 --set v=1,-2,3,4,5 --verify": "v[0] = 1\nv[1] = 4\nv[2] = 9\nv[3] = 16\nv[4] = 5\n",
	} {
		if got := selenite("", strings.Fields("run "+line)...); got.code != 0 || got.out != want {
			t.Errorf("selenite run %s: got %+v, want %q", line, got, want)
		}
	}
}

func TestRunDrawsAndReadsPictures(t *testing.T) {
	inDirectory(t, runnable)
	selenite("", "run", "corner.frag", "--size", "2,2", "-o", "corner.png")
	file, err := os.Open("corner.png")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	picture, err := png.Decode(file)
	if err != nil || picture.At(0, 0) != (color.NRGBA{0, 255, 255, 255}) || picture.At(1, 1) != (color.NRGBA{}) {
		t.Errorf("the picture is %v (%v)", picture, err)
	}
	if got := selenite("", "run", "copy.frag", "--texture", "t=corner.png", "--pixel", "0,1"); got.out != "c = (0, 1, 1, 1)\n" {
		t.Errorf("the texture reads back as %+v", got)
	}
}

func TestRunRefuses(t *testing.T) {
	inDirectory(t, runnable)
	for line, want := range map[string]outcome{
		"endless.frag --max-steps 500":   {exitShader, "", "endless.frag:4:23: error: the shader is still running after 500 steps"},
		"toy.frag --set missing=1":       {exitUsage, "", "no such numeric variable"},
		"toy.frag --set gain=x":          {exitUsage, "", "not a number"},
		"toy.frag --set gain=1,2":        {exitUsage, "", "cannot hold 2 numbers"},
		"toy.frag --size 0,5":            {exitUsage, "", "--size"},
		"copy.frag --texture t=toy.frag": {exitUsage, "", "unknown format"},
		"move.vert -o out.png":           {exitUsage, "", "only a fragment shader"},
	} {
		if got := selenite("", strings.Fields("run "+line)...); got.code != want.code || got.out != "" || !strings.Contains(got.err, want.err) {
			t.Errorf("selenite run %s: got %+v, want %+v", line, got, want)
		}
	}
}

func TestReduce(t *testing.T) {
	const name = "a shader; $(with) 'odd' characters.frag"
	inDirectory(t, map[string]string{name: "void main() {\n" + strings.Repeat("    a = b;\n", 100) + "    offend();\n" + strings.Repeat("    c++;\n", 100) + "}\n"})
	got := selenite("", "reduce", "--test", "grep -q offend", "-o", "small.frag", name)
	if small, _ := os.ReadFile("small.frag"); got.code != 0 || string(small) != "void main() {\n    offend();\n}\n" {
		t.Errorf("got %+v and %q", got, small)
	}
	got = selenite("", "reduce", "--test", "grep -q absent", "-o", "none.frag", name)
	if _, err := os.Stat("none.frag"); got.code != exitShader || err == nil || !strings.Contains(got.err, "must pass on the shader as it is") {
		t.Errorf("a test that never passes gives %+v", got)
	}
}
