package project

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// FileExtension ends the name of a project file.
const FileExtension = ".selenite"

// fileFormat is the newest format of project file that this release reads, and the one that it writes.
const fileFormat = 1

// file is a project file: a document without a link's limit on size.
type file struct {
	Format   int             `json:"selenite"`
	Document json.RawMessage `json:"document"`
}

// IsFile reports whether a name is that of a project file.
func IsFile(name string) bool { return strings.HasSuffix(strings.ToLower(name), FileExtension) }

// EncodeFile returns the content of a project file.
func EncodeFile(doc *Document) ([]byte, error) {
	content, err := json.Marshal(doc)
	if err != nil {
		return nil, err
	}
	return json.MarshalIndent(file{fileFormat, content}, "", "  ")
}

// DecodeFile reads a project file, which an editor may have given a byte order mark.
func DecodeFile(content string) (*Document, error) {
	var f file
	switch err := json.Unmarshal([]byte(strings.TrimPrefix(content, "\uFEFF")), &f); {
	case err != nil:
		return nil, fmt.Errorf("this project file is damaged, or is not UTF-8: %w", err)
	case f.Format < 1:
		return nil, errors.New("this is not a Selenite project file")
	case f.Format > fileFormat:
		return nil, errors.New("this project file was made by a newer Selenite; reload the page or update to open it")
	}
	doc, err := parse(f.Document)
	if err != nil {
		return nil, fmt.Errorf("this project file cannot be opened: %w", err)
	}
	return doc, nil
}
