//go:build !js

package main

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/pflag"

	"github.com/selenite/selenite/internal/shortlink"
)

func init() {
	commands["serve"] = command{
		usage:   "serve [--site DIR] [--links DIR] [--listen ADDRESS]",
		summary: "Serves short links, and the built playground if --site names it.",
		setup:   setupServe,
	}
}

func setupServe(flags *pflag.FlagSet, std console) func([]string) error {
	site := flags.String("site", "", "serve the built site in `DIR`")
	links := flags.String("links", "selenite-links", "keep short links in `DIR`")
	address := flags.String("listen", "127.0.0.1:8080", "listen on `ADDRESS`; port 0 takes any free one")
	return func(args []string) error {
		if len(args) > 0 {
			return errors.New("serve takes no arguments; see selenite serve --help")
		}
		handler, err := siteHandler(*site, *links)
		if err != nil {
			return err
		}
		listener, err := net.Listen("tcp", *address)
		if err != nil {
			return err
		}
		fmt.Fprintf(std.out, "Selenite is running at http://%s/\n", listener.Addr())
		server := http.Server{Handler: handler, ReadTimeout: 30 * time.Second}
		return server.Serve(listener)
	}
}

func siteHandler(site, links string) (http.Handler, error) {
	mux := http.NewServeMux()
	mux.Handle("/api/", shortlink.Handler(shortlink.Directory(links), shortlink.LimitByAddress()))
	if site == "" {
		return mux, nil
	}
	if _, err := os.Stat(filepath.Join(site, "index.html")); err != nil {
		return nil, fmt.Errorf("%s is not a built site (npm run build makes dist): %w", site, err)
	}
	files := http.FileServer(http.Dir(site))
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		// The browser asks again each time, so that a new build is never mixed with an old one.
		w.Header().Set("Cache-Control", "no-cache")
		files.ServeHTTP(w, r)
	})
	return mux, nil
}
