package types

import (
	"slices"
	"strconv"
	"strings"
)

// Profile is the word after the number in #version.
type Profile uint8

// The profiles. ES 1.00 has ES, though its #version does not say so.
const (
	NoProfile Profile = iota
	Core
	Compatibility
	ES
)

var profileNames = [...]string{"", "core", "compatibility", "es"}

func (p Profile) String() string { return profileNames[p] }

// Version is a version of GLSL. The zero value is none.
type Version struct {
	Number  int
	Profile Profile
}

// The versions that are named most often.
var (
	ES100      = Version{100, ES}
	ES300      = Version{300, ES}
	Desktop450 = Version{Number: 450}
)

// ParseVersion reads a version such as "100", "300es", "450" or "330 compatibility".
func ParseVersion(text string) (Version, bool) {
	digits := len(text) - len(strings.TrimLeft(text, "0123456789"))
	number, _ := strconv.Atoi(text[:digits])
	profile, known := named[Profile](profileNames[:], strings.TrimSpace(text[digits:]))
	if number == 100 && profile == NoProfile {
		profile = ES
	}
	version := Version{number, profile}
	return version, known && version.Exists()
}

// Exists reports whether GLSL has such a version.
func (v Version) Exists() bool {
	if v.IsES() {
		return slices.Contains([]int{100, 300, 310, 320}, v.Number)
	}
	return slices.Contains([]int{110, 120, 130, 140, 150, 330, 400, 410, 420, 430, 440, 450, 460}, v.Number) &&
		(v.Profile == NoProfile || v.Number >= 150)
}

// IsES reports whether the version is one of GLSL ES.
func (v Version) IsES() bool { return v.Profile == ES }

// AtLeast reports whether v reaches the desktop or the ES number, whichever applies; 0 means never.
func (v Version) AtLeast(desktop, es int) bool {
	needed := desktop
	if v.IsES() {
		needed = es
	}
	return needed != 0 && v.Number >= needed
}

// String returns what follows #version.
func (v Version) String() string {
	if v.Profile == NoProfile || v.Number == 100 {
		return strconv.Itoa(v.Number)
	}
	return strconv.Itoa(v.Number) + " " + v.Profile.String()
}

// Title spells the version as the specifications do: "GLSL ES 3.00".
func (v Version) Title() string {
	digits := strconv.Itoa(v.Number)
	if v.IsES() {
		return "GLSL ES " + digits[:1] + "." + digits[1:]
	}
	return "GLSL " + digits[:1] + "." + digits[1:]
}
