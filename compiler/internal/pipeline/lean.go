package pipeline

// LeftOut reports whether a language is one that the compiler reads, but this build of it does not.
func LeftOut(language string) bool {
	return (language == HLSL || language == SPIRV || language == IR) && frontEnds[language] == nil
}
