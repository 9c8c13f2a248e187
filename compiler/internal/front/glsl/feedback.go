package glsl

import (
	"cmp"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/types"
)

// feedback is the state of transform feedback and of vertex streams.
type feedback struct {
	defaultBuffer, defaultStream types.Optional
	buffers                      [lastXfbBuffer + 1]feedbackBuffer
}

type feedbackBuffer struct {
	stride   types.Optional
	strideAt diag.Span
	taken    byteRanges
	// alignment is 8 once the buffer holds a double.
	alignment int
}

// outputDefaults takes in "layout(...) out;".
func (c *checker) outputDefaults(q *qualifiers, span diag.Span) {
	c.defaultBuffer, c.defaultStream = cmp.Or(q.XfbBuffer, c.defaultBuffer), cmp.Or(q.Stream, c.defaultStream)
	c.capture(span, nil, &q.Qualifiers, c.defaultBuffer)
	if q.XfbStride.IsSet() {
		c.module.Modes.XfbStrides[c.defaultBuffer.Or(0)] = q.XfbStride
	}
}

func (c *checker) inheritOutputDefaults(q *types.Qualifiers) {
	q.Stream = cmp.Or(q.Stream, c.defaultStream)
	if q.XfbOffset.IsSet() || q.XfbStride.IsSet() {
		q.XfbBuffer = cmp.Or(q.XfbBuffer, c.defaultBuffer, types.Some(0))
	}
}

// capture records what an output's qualifiers say about a feedback buffer. Without an offset, t may be nil.
func (c *checker) capture(span diag.Span, t *types.Type, q *types.Qualifiers, number types.Optional) {
	if cmp.Or(q.XfbBuffer, q.XfbOffset, q.XfbStride).IsSet() {
		c.module.Modes.Xfb = true
	}
	buffer := &c.buffers[number.Or(0)]
	setOnce(c, span, "the buffer's xfb_stride", &buffer.stride, q.XfbStride)
	if q.XfbStride.IsSet() {
		buffer.strideAt = span
	}
	if !q.XfbOffset.IsSet() || c.requireSized(t, span) == invalid {
		return
	}
	size, alignment := feedbackSize(t)
	buffer.alignment = max(buffer.alignment, alignment)
	if offset := q.XfbOffset.Value(); offset%alignment != 0 {
		c.errorf(span, "the xfb_offset of %s must be a multiple of %d", t, alignment)
	} else if !buffer.taken.claim(offset, size) {
		c.errorf(span, "another output is already captured at offset %d of this buffer", offset)
	}
}

// feedbackSize lays t out with each component aligned to its own size.
func feedbackSize(t *types.Type) (size, alignment int) {
	switch {
	case t.Scalars() > diag.MaxScalars:
		return lastOffset, 4
	case t.Kind == types.Array:
		size, alignment = feedbackSize(t.Elem)
		return size * t.Len, alignment
	case t.Kind != types.Struct:
		return t.Scalars() * t.Scalar.Bytes(), t.Scalar.Bytes()
	}
	alignment = 4
	for i := range t.Fields {
		memberSize, memberAlignment := feedbackSize(t.Fields[i].Type)
		size, alignment = types.RoundUp(size, memberAlignment)+memberSize, max(alignment, memberAlignment)
	}
	return types.RoundUp(size, alignment), alignment
}

// captureBlock gives the members of an output block their offsets, if the block has one, and records them.
func (c *checker) captureBlock(q *types.Qualifiers, members *memberList, span diag.Span) {
	next := q.XfbOffset
	for i := range members.fields {
		member := &members.fields[i]
		if q.XfbOffset.IsSet() {
			size, alignment := feedbackSize(member.Type)
			member.XfbOffset = cmp.Or(member.XfbOffset, types.Some(types.RoundUp(next.Value(), alignment)))
			next = types.Some(min(member.XfbOffset.Value()+size, lastOffset))
		}
		if member.XfbOffset.IsSet() || member.XfbStride.IsSet() {
			q.XfbBuffer = cmp.Or(q.XfbBuffer, c.defaultBuffer, types.Some(0))
		}
	}
	c.inheritOutputDefaults(q)
	q.XfbOffset = 0
	c.capture(span, nil, q, q.XfbBuffer)
	for i := range members.fields {
		member, span := &members.fields[i], members.spans[i]
		if member.XfbBuffer.IsSet() && member.XfbBuffer.Value() != cmp.Or(q.XfbBuffer, c.defaultBuffer).Or(0) ||
			member.Stream.IsSet() && member.Stream.Value() != q.Stream.Or(0) {
			c.errorf(span, "a member's stream and xfb_buffer must be those of its block")
		}
		c.capture(span, member.Type, &member.Qualifiers, q.XfbBuffer)
	}
}

// settleStrides gives each buffer that captures anything its stride, which SPIR-V may not leave implied.
func (c *checker) settleStrides() {
	for number, buffer := range c.buffers {
		alignment, end := max(buffer.alignment, 4), 0
		if len(buffer.taken) > 0 {
			end = buffer.taken[len(buffer.taken)-1][1]
			c.module.Modes.XfbStrides[number] = cmp.Or(buffer.stride, types.Some(types.RoundUp(end, alignment)))
		}
		switch stride := buffer.stride.Value(); {
		case !buffer.stride.IsSet():
		case stride%alignment != 0:
			c.errorf(buffer.strideAt, "the xfb_stride of buffer %d must be a multiple of %d", number, alignment)
		case end > stride:
			c.errorf(buffer.strideAt, "the outputs captured in buffer %d do not fit its xfb_stride", number)
		}
	}
}
