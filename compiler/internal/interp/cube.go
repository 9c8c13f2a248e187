package interp

import "math"

// This file maps directions to the faces of a cube.

// A cube's faces are +x, -x, +y, -y, +z and -z, so face/2 is a face's axis.
const cubeFaces = 6

// faceAxes gives the axis and sign that a face's s and t run along.
var faceAxes = [cubeFaces][2]struct {
	axis int
	sign float64
}{
	{{2, -1}, {1, -1}}, {{2, 1}, {1, -1}},
	{{0, 1}, {2, 1}}, {{0, 1}, {2, -1}},
	{{0, 1}, {1, -1}}, {{0, -1}, {1, -1}},
}

// onFace returns the face that a direction points at, and the coordinates there, from 0 to 1.
func onFace(direction [3]float64) (face int, point [3]float64) {
	major := 2
	for _, axis := range [...]int{1, 0} {
		if math.Abs(direction[axis]) > math.Abs(direction[major]) {
			major = axis
		}
	}
	face = 2*major + int(truth(direction[major] < 0))
	for i, along := range faceAxes[face] {
		point[i] = (along.sign*direction[along.axis]/math.Abs(direction[major]) + 1) / 2
	}
	return face, point
}

// faceGradient returns how the coordinates on a face change with a change of direction.
func faceGradient(direction, change [3]float64) (gradient [3]float64) {
	face, _ := onFace(direction)
	major, growth := direction[face/2], change[face/2]
	for i, along := range faceAxes[face] {
		gradient[i] = (float64(major*change[along.axis]) - float64(direction[along.axis]*growth)) / (2 * major * major)
	}
	return gradient
}

// acrossSeam moves a texel that lies just off its face onto the neighbouring face.
func acrossSeam(at [3]int, size int) [3]int {
	if uint(at[0]) < uint(size) && uint(at[1]) < uint(size) {
		return at
	}
	face := at[2] % cubeFaces
	var direction [3]float64
	direction[face/2] = float64(1 - 2*(face%2))
	for i, along := range faceAxes[face] {
		direction[along.axis] = along.sign * float64(2*at[i]+1-size) / float64(size)
	}
	neighbour, point := onFace(direction)
	return [3]int{whole(point[0] * float64(size)), whole(point[1] * float64(size)), at[2] - face + neighbour}
}
