package gla

import (
	"strings"
	"testing"
)

const listing = `@tex = external addrspace(1) constant i32
define internal fastcc float @"f(u1;"(i32* %n) !gla.signature !9 {
  %1 = call <4 x float> @llvm.gla.fTextureSampleLodRefZ.v4f32.v2f32(i32 4, i32 %0, i32 132, <2 x float> <float 0.5, float 1.0>, float 0x3FB99999A0000000, float undef), !gla.precision !6
  %2 = call <2 x float> @llvm.gla.fSwizzle.v2f32.v4f32.v2i32(<4 x float> %1, <2 x i32> <i32 3, i32 0>)
  call void @llvm.gla.memoryBarrierImage()
}
!gla.uniforms = !{!2, !5}
!gla.vertexOrder = !{!6}
!0 = !{i32 4, i32 addrspace(1)* @tex, i32 1, i1 true, i1 false, i32 0}
!1 = !{i32 5, i32 3, i32 1024, !0, i32 -1, i32 0, i32 7, i32 2, i32 -1, !"set", i32 1}
!2 = !{!"tex", i32 14, i32 addrspace(1)* @tex, !1}
!3 = !{i32 2, i32 0, i32 1024, null, i32 -1, i32 0, i32 -1, i32 0, i32 16}
!4 = !{!"", !3}
!5 = !{!"", i32 15, %B addrspace(2)* @"anon@0", !10, !11}
!6 = !{i32 2}
!7 = !{i32 0, null, i32 0}
!8 = !{i32 3, !{!"uint"}, i32 0, !"out"}
!9 = !{!7, !8}
!10 = !{i32 7, i32 0, i32 1024, null, i32 -1, i32 0, i32 -1, i32 0, i32 -1}
!11 = !{!"B", !10, !"m", !4}
`

func TestExplain(t *testing.T) {
	// The cursor is at the | in a piece of the listing.
	for place, want := range map[string]string{
		"addr|space(1) constant": "samplers and images",
		"@llvm.gla.fTex|ture":    "(sampler type, sampler, flags, coordinate, bias or level, depth reference)",
		"(i32 |4, i32 %0":        "A cube map",
		"i32 1|32":               "Lod: the level of detail is given; BiasLodArg",
		"float 0.|5":             "Operand 4 of fTextureSampleLodRefZ: coordinate",
		"0x3F|B9":                "0.1",
		"float un|def":           "Not used",
		"<i32 |3, i32 0>":        ".wx",
		"memory|BarrierImage":    "Orders images.",
		"!gla.prec|ision":        "highest among the operands",
		"precision |!6":          "Precision: mediump",
		"Order = !{|!6":          "winding: ccw",
		"!6 = !{i32 |2":          "Precision: mediump; Also: A layout of the whole stage; winding: ccw",
		"!{|!2, !5":              "tex: a uniform; r32f image2DArray; highp; binding: 7; readonly; set: 1",
		"!2, |!5":                "a uniform block; std140; The members of B; m: row-major matrix, offset: 16",
		"!0 = !{|i32 4":          "r32f image2DArray",
		"signature |!9":          "result: nothing more; parameter 1: out highp uint",
	} {
		before, after, _ := strings.Cut(place, "|")
		offset := strings.Index(listing, before+after) + len(before)
		e, ok := Explain(listing, offset)
		got := strings.Join(append([]string{e.Title}, e.Details...), "; ")
		if !ok || !strings.Contains(got, want) || offset < e.Start || offset >= e.End {
			t.Errorf("at %s: got %q for %d to %d, want %q", place, got, e.Start, e.End, want)
		}
	}
	if e, ok := Explain(listing, strings.Index(listing, "define")); ok {
		t.Errorf("explained a keyword as %q", e.Title)
	}
}

func TestExplainStaysWithinAnyText(t *testing.T) {
	for cut := 0; cut < len(listing); cut += 17 {
		text := listing[:cut] + listing[min(cut+9, len(listing)):]
		for offset := cut % 5; offset <= len(text); offset += 5 {
			if e, ok := Explain(text, offset); ok && (e.Start < 0 || e.End > len(text) || e.Start >= e.End) {
				t.Fatalf("explained %d to %d of %d bytes", e.Start, e.End, len(text))
			}
		}
	}
}

func TestEveryIntrinsicHasOneNameAndWords(t *testing.T) {
	for i := range intrinsics {
		in := &intrinsics[i]
		if IntrinsicNamed(Prefix+in.Name+".f32") != in {
			t.Errorf("%s is listed twice", in.Name)
		}
		if e := explainIntrinsic(Prefix + in.Name); !strings.HasSuffix(e.Details[0], ".") {
			t.Errorf("%s is explained as %q", in.Name, e.Details)
		}
	}
}
