package project

import (
	"encoding/json"
	"errors"
	"fmt"
)

// maxValues bounds the values in a document's JSON. Each costs far more memory and time than the
// two bytes that can spell it, and those deflate to nearly nothing.
const maxValues = 200_000

var errTooManyValues = errors.New("it holds more than the limit of 200,000 values")

// parse reads a document's JSON, ignoring fields that it does not know.
func parse(data []byte) (*Document, error) {
	if countValues(data) > maxValues {
		return nil, errTooManyValues
	}
	var stored struct {
		Document
		Source *string `json:"source"`
	}
	if err := json.Unmarshal(data, &stored); err != nil {
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
			return nil, fmt.Errorf("its field %q cannot be a JSON %s", wrong.Field, wrong.Value)
		}
		return nil, errors.New("it does not hold a JSON object")
	}
	if stored.Source == nil {
		return nil, errors.New(`it has no "source"`)
	}
	stored.Document.Source = *stored.Source
	return &stored.Document, nil
}

// countValues counts the members and elements in JSON by what stands before each, without building any.
func countValues(data []byte) (count int) {
	inString := false
	for i := 0; i < len(data); i++ {
		switch c := data[i]; {
		case c == '\\':
			i++
		case c == '"':
			inString = !inString
		case !inString && (c == ',' || c == '[' || c == '{'):
			count++
		}
	}
	return count
}
