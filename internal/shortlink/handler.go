// Package shortlink is the optional service that trades a long link's fragment for a short id.
// It stores what it is given, and never compiles. docs/sharing.md describes the routes.
package shortlink

import (
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"net/http"
	"strconv"
	"strings"

	"github.com/selenite/selenite/internal/project"
)

const (
	// Route is where links are stored, and with "/" and an id after it, where they are read.
	Route = "/api/links"
	// MaxBytes bounds a stored fragment.
	MaxBytes = 256 << 10
	// WritesPerMinute is how many new links one client may store. wrangler.jsonc has the same number.
	WritesPerMinute = 20

	// idBytes of SHA-256 put finding a second link for someone's id out of reach.
	idBytes = 12
)

// Store keeps fragments by id. Whatever is put under one id is always the same.
type Store interface {
	// Get returns fs.ErrNotExist for an id that it does not have.
	Get(id string) (string, error)
	Put(id, fragment string) error
}

// Limiter reports whether the sender of a request may store another link now.
type Limiter func(*http.Request) (bool, error)

// ID returns the id of a fragment, which is a hash of it.
func ID(fragment string) string {
	sum := sha256.Sum256([]byte(fragment))
	return base64.RawURLEncoding.EncodeToString(sum[:idBytes])
}

func isID(text string) bool {
	hash, err := base64.RawURLEncoding.DecodeString(text)
	return err == nil && len(hash) == idBytes && base64.RawURLEncoding.EncodeToString(hash) == text
}

// Handler serves Route. Every reply has a body, since one without hangs a Cloudflare Worker.
func Handler(store Store, mayWrite Limiter) http.Handler {
	s := service{store, mayWrite}
	mux := http.NewServeMux()
	mux.Handle("POST "+Route, route(s.create))
	mux.Handle("GET "+Route+"/{id}", route(s.read))
	return http.NewCrossOriginProtection().Handler(mux)
}

// route answers with a status and plain text, or fails.
type route func(header http.Header, r *http.Request) (status int, text string, err error)

func (answer route) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Type", "text/plain; charset=utf-8")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", "no-store")
	// This tells the page that it is not a static host's own 404 that answers.
	header.Set("Selenite-Links", "1")
	status, text, err := answer(header, r)
	if err != nil {
		log.Print("short links: ", err)
		status, text = http.StatusServiceUnavailable, "the link store is not available"
	}
	w.WriteHeader(status)
	io.WriteString(w, text)
}

type service struct {
	store    Store
	mayWrite Limiter
}

// find treats a damaged entry as a missing one, so that storing the link again mends it.
func (s service) find(id string) (fragment string, found bool, err error) {
	fragment, err = s.store.Get(id)
	if errors.Is(err, fs.ErrNotExist) {
		return "", false, nil
	}
	return fragment, err == nil && ID(fragment) == id, err
}

func (s service) read(header http.Header, r *http.Request) (int, string, error) {
	id := r.PathValue("id")
	if !isID(id) {
		return http.StatusBadRequest, "that is not the id of a link", nil
	}
	fragment, found, err := s.find(id)
	if !found {
		return http.StatusNotFound, "there is no such link; a new one can take a minute to arrive", err
	}
	header.Set("Cache-Control", "public, max-age=31536000, immutable")
	return http.StatusOK, fragment, nil
}

func (s service) create(header http.Header, r *http.Request) (int, string, error) {
	body, err := io.ReadAll(io.LimitReader(r.Body, MaxBytes+1))
	if err != nil {
		return http.StatusBadRequest, "the request was cut short", nil
	}
	if len(body) > MaxBytes {
		return http.StatusRequestEntityTooLarge, fmt.Sprintf("a short link holds at most %d KiB", MaxBytes>>10), nil
	}
	fragment := string(body)
	id := ID(fragment)
	if _, found, err := s.find(id); found || err != nil {
		return http.StatusOK, id, err
	}
	// The limit comes before the check, since inflating a link is the costly part.
	if allowed, err := s.mayWrite(r); !allowed {
		header.Set("Retry-After", strconv.Itoa(int(window.Seconds())))
		return http.StatusTooManyRequests, "too many new links; try again in a minute", err
	}
	if err := validate(fragment); err != nil {
		return http.StatusBadRequest, err.Error(), nil
	}
	return http.StatusCreated, id, s.store.Put(id, fragment)
}

// validate accepts a fragment that opens, with nothing around it.
func validate(fragment string) error {
	if strings.ContainsFunc(fragment, func(r rune) bool { return r <= ' ' || r == '#' || r > '~' }) {
		return project.ErrNotLink
	}
	_, err := project.DecodeLink(fragment)
	return err
}
