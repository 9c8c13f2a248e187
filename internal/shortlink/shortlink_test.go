//go:build !js

package shortlink

import (
	"bufio"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/selenite/selenite/internal/project"
)

func fragmentOf(t *testing.T, source string) string {
	fragment, err := project.EncodeLink(&project.Document{Program: project.Program{Source: source}})
	if err != nil {
		t.Fatal(err)
	}
	return fragment
}

func send(handler http.Handler, method, path, body string, header ...string) (int, string) {
	request, reply := httptest.NewRequest(method, path, strings.NewReader(body)), httptest.NewRecorder()
	if header != nil {
		request.Header.Set(header[0], header[1])
	}
	handler.ServeHTTP(reply, request)
	return reply.Code, reply.Body.String()
}

func unlimited(*http.Request) (bool, error) { return true, nil }

// Stored links depend on this value.
func TestIDsNeverChange(t *testing.T) {
	if got := ID("abc"); got != "ungWv48Bz-pBQUDe" {
		t.Errorf("got %s", got)
	}
}

func TestStoreAndRead(t *testing.T) {
	store := Directory(t.TempDir())
	handler, fragment := Handler(store, unlimited), fragmentOf(t, "void main() {}")
	expect := func(method, path, body string, wantStatus int, want string) {
		t.Helper()
		if status, text := send(handler, method, path, body); status != wantStatus || !strings.Contains(text, want) {
			t.Errorf("%s %s: got %d %.80q, want %d %q", method, path, status, text, wantStatus, want)
		}
	}
	address := Route + "/" + ID(fragment)
	expect("GET", address, "", 404, "no such link")
	expect("POST", Route, fragment, 201, ID(fragment))
	expect("POST", Route, fragment, 200, ID(fragment))
	expect("GET", address, "", 200, fragment)

	if err := os.WriteFile(store.path(ID(fragment)), []byte("damaged"), 0o600); err != nil {
		t.Fatal(err)
	}
	expect("GET", address, "", 404, "no such link")
	expect("POST", Route, fragment, 201, ID(fragment))

	expect("POST", Route, "", 400, "not a Selenite link")
	expect("POST", Route, "<script>#"+fragment, 400, "not a Selenite link")
	expect("POST", Route, fragment[:len(fragment)/2], 400, "cut short")
	expect("POST", Route, strings.Repeat("A", MaxBytes+1), 413, "256 KiB")
	expect("GET", Route+"/..%2Fsecret", "", 400, "not the id")
	expect("DELETE", address, "", 405, "Not Allowed")
	if status, _ := send(handler, "POST", Route, fragmentOf(t, "x"), "Sec-Fetch-Site", "cross-site"); status != 403 {
		t.Errorf("another site's page got %d", status)
	}
}

func TestOnlyNewLinksAreLimited(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		handler := Handler(Directory(t.TempDir()), LimitByAddress())
		post := func(n, want int) {
			t.Helper()
			if status, text := send(handler, "POST", Route, fragmentOf(t, fmt.Sprint(n))); status != want {
				t.Errorf("link %d: got %d %s, want %d", n, status, text, want)
			}
		}
		for n := range WritesPerMinute {
			post(n, 201)
		}
		post(WritesPerMinute, 429)
		post(0, 200)
		time.Sleep(window)
		post(WritesPerMinute, 201)
	})
}

func TestConcurrentWritesAllSucceed(t *testing.T) {
	handler := Handler(Directory(t.TempDir()), unlimited)
	var group sync.WaitGroup
	for n := range 40 {
		fragment := fragmentOf(t, fmt.Sprint(n%4))
		group.Go(func() {
			_, id := send(handler, "POST", Route, fragment)
			if status, text := send(handler, "GET", Route+"/"+id, ""); text != fragment {
				t.Errorf("stored %q, then got %d %q", id, status, text)
			}
		})
	}
	group.Wait()
}

// The test runs itself as a writer that does nothing but write, so a kill at any moment is in mid-write.
func TestAKillInMidWriteLeavesWholeLinks(t *testing.T) {
	const variable = "SELENITE_TEST_WRITE_TO"
	fragment := strings.Repeat("A", 16*MaxBytes)
	if dir := os.Getenv(variable); dir != "" {
		for range 500 {
			fmt.Println(Directory(dir).Put("id", fragment))
		}
		return
	}
	for round := range 6 {
		dir := t.TempDir()
		writer := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		writer.Env = append(os.Environ(), variable+"="+dir)
		progress, _ := writer.StdoutPipe()
		if err := writer.Start(); err != nil {
			t.Fatal(err)
		}
		bufio.NewScanner(progress).Scan()
		time.Sleep(time.Duration(round) * 700 * time.Microsecond)
		writer.Process.Kill()
		writer.Wait()
		if got, err := Directory(dir).Get("id"); got != fragment {
			t.Fatalf("%d of %d bytes survived: %v", len(got), len(fragment), err)
		}
	}
}
