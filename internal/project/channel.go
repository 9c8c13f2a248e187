package project

import (
	"hash/fnv"
	"strconv"
)

// Channel is what one sampler reads.
type Channel struct {
	// Source is one of the sources below, or the name of a Unit that draws.
	Source string `json:"source"`
	// Image is a key of Document.Images, when Source is SourceImage.
	Image string `json:"image,omitempty"`
	// Filter is "nearest", "linear" (the default) or "mipmap".
	Filter string `json:"filter,omitempty"`
	// Wrap is "clamp" (the default), "repeat" or "mirror".
	Wrap string `json:"wrap,omitempty"`
	// Flip puts a picture's top row at v = 1, so that it is drawn upright.
	Flip bool `json:"flip,omitempty"`
}

// The sources of a channel, besides the program's own passes.
const (
	SourceNone     = "none"
	SourceNoise    = "noise"
	SourceChecker  = "checker"
	SourceGradient = "gradient"
	SourceCube     = "cube"
	SourceVolume   = "volume"
	SourceKeyboard = "keyboard"
	SourceImage    = "image"
)

// Image is a picture file of the user's own.
type Image struct {
	Name string `json:"name,omitempty"`
	Data []byte `json:"data"`
}

// NewChannel returns a channel with the sampling that suits its source.
func NewChannel(source string) Channel {
	switch source {
	case SourceNoise, SourceChecker, SourceImage:
		return Channel{Source: source, Filter: "mipmap", Wrap: "repeat", Flip: true}
	case SourceVolume:
		return Channel{Source: source, Wrap: "repeat"}
	case SourceGradient:
		return Channel{Source: source, Flip: true}
	case SourceKeyboard:
		return Channel{Source: source, Filter: "nearest"}
	}
	return Channel{Source: source}
}

// SetChannel chooses what a sampler of a tab reads.
func (p *Program) SetChannel(tab Tab, sampler string, channel Channel) {
	channels := p.Channels[tab]
	Put(&channels, sampler, channel)
	Put(&p.Channels, tab, channels)
}

// AddImage stores a picture under a key made from its content, and returns the key.
func (d *Document) AddImage(image Image) string {
	key := Fingerprint(image.Data)
	Put(&d.Images, key, image)
	return key
}

// DropUnusedImages forgets the pictures that no channel reads.
func (d *Document) DropUnusedImages() {
	used := map[string]bool{}
	for _, channels := range d.Channels {
		for _, channel := range channels {
			used[channel.Image] = true
		}
	}
	for key := range d.Images {
		if !used[key] {
			delete(d.Images, key)
		}
	}
}

// Fingerprint is a short name for some bytes. It is not proof against a forger.
func Fingerprint(data []byte) string {
	hash := fnv.New64a()
	hash.Write(data)
	return strconv.FormatUint(hash.Sum64(), 36)
}
