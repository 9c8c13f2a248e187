package glsl

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/front/glsl/syntax"
	"github.com/selenite/selenite/compiler/internal/types"
)

// words is a set of qualifier keywords.
type words uint64

func wordOf(k syntax.Keyword) words { return 1 << k }

func wordsFrom(first, last syntax.Keyword) words { return wordOf(last+1) - wordOf(first) }

var (
	passingWords       = wordsFrom(syntax.In, syntax.InOut)
	storageWords       = wordsFrom(syntax.Const, syntax.Shared)
	auxiliaryWords     = wordsFrom(syntax.Centroid, syntax.Patch)
	interpolationWords = wordsFrom(syntax.Smooth, syntax.NoPerspective)
	precisionWords     = wordsFrom(syntax.Lowp, syntax.Highp)
	memoryWords        = wordsFrom(syntax.Coherent, syntax.WriteOnly)
	layoutWord         = wordOf(syntax.Layout)
	// valueWords may stand on anything that holds a value.
	valueWords = precisionWords | wordOf(syntax.Precise)
	// varyingWords may stand on what passes between stages.
	varyingWords = auxiliaryWords | interpolationWords | wordOf(syntax.Invariant)

	// classicOrder is the order of qualifiers before it was set free.
	classicOrder = [...]words{wordOf(syntax.Precise), wordOf(syntax.Invariant), interpolationWords, auxiliaryWords,
		wordOf(syntax.Const), storageWords, precisionWords}
	// exclusiveWords are the groups of which a declaration has at most one word.
	exclusiveWords = [...]words{auxiliaryWords, interpolationWords, precisionWords}
)

var flagOfWord = [syntax.KeywordCount]types.Flags{
	syntax.Centroid: types.Centroid, syntax.Sample: types.PerSample, syntax.Patch: types.Patch,
	syntax.Coherent: types.Coherent, syntax.Volatile: types.Volatile, syntax.Restrict: types.Restrict,
	syntax.ReadOnly: types.ReadOnly, syntax.WriteOnly: types.WriteOnly,
	syntax.Invariant: types.Invariant, syntax.Precise: types.Precise,
}

// qualifiers is what a declaration's qualifiers say. The layout is read apart, once it is known what is declared.
type qualifiers struct {
	types.Qualifiers
	list  []syntax.Qualifier
	words words

	pushConstant bool
	constantID   types.Optional
}

func (q *qualifiers) says(k syntax.Keyword) bool { return q.words&wordOf(k) != 0 }

// first returns the first qualifier among some, which must be there.
func (q *qualifiers) first(among words) *syntax.Qualifier {
	return &q.list[slices.IndexFunc(q.list, func(item syntax.Qualifier) bool { return among&wordOf(item.Keyword) != 0 })]
}

func (c *checker) qualifiersOf(list []syntax.Qualifier) qualifiers {
	q := qualifiers{list: list}
	for _, item := range list {
		c.checkCombination(&q, item)
		word := wordOf(item.Keyword)
		q.words |= word
		q.Flags |= flagOfWord[item.Keyword]
		switch {
		case word&precisionWords != 0:
			q.Precision = precisionNamed(item.Keyword)
		case word&interpolationWords != 0:
			q.Interpolation = types.Smooth + types.Interpolation(item.Keyword-syntax.Smooth)
		}
	}
	return q
}

// checkCombination judges a qualifier against those before it.
func (c *checker) checkCombination(before *qualifiers, item syntax.Qualifier) {
	word := wordOf(item.Keyword)
	if word == layoutWord {
		return
	}
	if before.words&word != 0 {
		c.errorf(item.Span, "'%s' is written twice", item.Keyword)
		return
	}
	later := before.words & wordsAfter(word)
	if !c.version.IsES() {
		// Precision means nothing there, wherever it stands.
		later &^= precisionWords
	}
	if rivals := before.words & rivalsOf(word); rivals != 0 {
		c.errorf(item.Span, "'%s' cannot go with '%s'", item.Keyword, before.first(rivals).Keyword)
	} else if later != 0 && !c.has(freeQualifiers) {
		c.errorf(item.Span, "'%s' must come before '%s'", item.Keyword, before.first(later).Keyword)
	}
}

func rivalsOf(word words) words {
	in, out, constant := wordOf(syntax.In), wordOf(syntax.Out), wordOf(syntax.Const)
	switch {
	case word == in:
		return storageWords &^ (out | constant)
	case word == out, word == constant:
		return storageWords &^ in
	case word&storageWords != 0:
		return storageWords
	}
	for _, group := range exclusiveWords {
		if group&word != 0 {
			return group
		}
	}
	return 0
}

func wordsAfter(word words) (later words) {
	for i := len(classicOrder) - 1; i >= 0; i-- {
		if classicOrder[i]&word != 0 && (i == 0 || classicOrder[i-1]&word == 0) {
			return later
		}
		later |= classicOrder[i]
	}
	return 0
}

// allowOnly reports the first qualifier that the subject cannot have.
func (c *checker) allowOnly(q *qualifiers, allowed words, subject string) {
	if extra := q.words &^ allowed; extra != 0 {
		item := q.first(extra)
		c.errorf(item.Span, "%s cannot be '%s'", subject, item.Keyword)
		q.words &= allowed
	}
}

// ignore drops, with a warning, qualifiers that mean nothing on the subject but that other compilers let pass.
func (c *checker) ignore(q *qualifiers, meaningless words, subject string) {
	for _, item := range q.list {
		if word := wordOf(item.Keyword); q.words&meaningless&word != 0 {
			c.errors.Warnf(item.Span, "'%s' means nothing on %s", item.Keyword, subject)
			q.words, q.Flags = q.words&^word, q.Flags&^flagOfWord[item.Keyword]
		}
	}
	if meaningless&interpolationWords != 0 {
		q.Interpolation = types.DefaultInterpolation
	}
}
