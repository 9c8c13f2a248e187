// Package service answers the playground's requests, which internal/protocol describes.
//
// It is exported only so that the page's binary can reach it, and is not part of the stable API.
package service

import (
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/selenite/selenite/compiler/internal/passes"
	"github.com/selenite/selenite/compiler/internal/pipeline"
	"github.com/selenite/selenite/internal/protocol"
)

// Service holds the latest compilation of each shader, so that the requests that follow one edit
// share their work. The zero value is ready. It is not safe for concurrent use.
type Service struct {
	shaders map[shaderKey]*shader
	// pixel is the trace that the debugger steps through, in a build that has the debugger.
	pixel any
}

// ErrLeftOut answers a request, view or language that is not registered. The page's own binary is
// built with the tag "lean"; on this error, the page asks again of a build without it.
var ErrLeftOut = errors.New("not in this build of the compiler")

var handlers = map[string]func(s *Service, request []byte) ([]byte, error){}

// handle registers the answer to a kind of request. Call it from init. The error is for a fault
// of the compiler; what is wrong with a shader belongs in the reply.
func handle[Request, Reply any](kind protocol.Kind[Request, Reply], answer func(*Service, *Request) (*Reply, error)) {
	handlers[string(kind)] = func(s *Service, data []byte) ([]byte, error) {
		request := new(Request)
		if err := protocol.Decode(data, request); err != nil {
			return nil, err
		}
		reply, err := answer(s, request)
		if err != nil {
			return nil, err
		}
		return protocol.Encode(reply)
	}
}

// Answer returns the encoded reply to an encoded request.
func (s *Service) Answer(kind string, request []byte) (reply []byte, err error) {
	defer func() {
		if cause := recover(); cause == ErrLeftOut {
			err = ErrLeftOut
		} else if cause != nil {
			s.shaders = nil
			err = fmt.Errorf("%v\n%s", cause, debug.Stack())
		}
	}()
	handler := handlers[kind]
	if handler == nil {
		return nil, fmt.Errorf("the request %q is %w", kind, ErrLeftOut)
	}
	return handler(s, request)
}

// Version is the compiler's.
const Version = pipeline.Version

// GLSLVersions lists the versions that GLSL can be regenerated in.
func GLSLVersions() []string { return pipeline.GLSLVersions }

// Targets lists the targets that Bottom IR can be tailored for, the default first.
func Targets() []string {
	var names []string
	for _, target := range passes.Targets() {
		names = append(names, target.Name)
	}
	return names
}

// Detect returns the language and stage that a file's name and content suggest.
func Detect(name string, content []byte) (language, stage string) {
	return pipeline.Detect(name, string(content))
}
