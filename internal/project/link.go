package project

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
)

// linkFormat is the newest format of link that this release reads, and the one that it writes.
const linkFormat = 1

// MaxLinkContent is the most JSON, in bytes, that a link may inflate to.
const MaxLinkContent = 8 << 20

// Reasons that a link does not open.
var (
	ErrNotLink      = errors.New("this is not a Selenite link")
	ErrLinkCutShort = errors.New("this link is cut short or damaged; chat programs do that to long links, so ask for it again as a file")
	ErrLinkTooNew   = errors.New("this link was made by a newer Selenite; reload the page or update to open it")
	ErrLinkTooLarge = errors.New("this link holds more than the limit of 8 MiB")
)

// EncodeLink returns the fragment, without its "#", of a link to the document.
func EncodeLink(doc *Document) (string, error) {
	var content bytes.Buffer
	encoder := json.NewEncoder(&content)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(doc); err != nil {
		return "", err
	}
	if content.Len() > MaxLinkContent || countValues(content.Bytes()) > maxValues {
		return "", ErrLinkTooLarge
	}
	var deflated bytes.Buffer
	// The level is valid and a bytes.Buffer takes every write, so these cannot fail.
	writer, _ := flate.NewWriter(&deflated, flate.BestCompression)
	writer.Write(content.Bytes())
	writer.Close()
	return strconv.Itoa(linkFormat) + "." + base64.RawURLEncoding.EncodeToString(deflated.Bytes()), nil
}

// DecodeLink reads a whole link or only its fragment.
func DecodeLink(link string) (*Document, error) {
	fragment := strings.TrimSpace(link[strings.IndexByte(link, '#')+1:])
	version, data, _ := strings.Cut(fragment, ".")
	switch format, err := strconv.Atoi(version); {
	case err != nil || format < 1:
		return nil, ErrNotLink
	case format > linkFormat:
		return nil, ErrLinkTooNew
	}
	deflated, err := base64.RawURLEncoding.DecodeString(strings.TrimRight(data, "="))
	if err != nil {
		return nil, ErrLinkCutShort
	}
	content, err := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(deflated)), MaxLinkContent+1))
	if err != nil {
		return nil, ErrLinkCutShort
	}
	if len(content) > MaxLinkContent {
		return nil, ErrLinkTooLarge
	}
	doc, err := parse(content)
	if err != nil {
		return nil, fmt.Errorf("this link cannot be opened: %w", err)
	}
	return doc, nil
}
