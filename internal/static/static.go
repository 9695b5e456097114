// Package static serves the built site, compressed and with headers for caches.
package static

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/netip"
	"path"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
)

// hashed matches the names that change with their content.
var hashed = regexp.MustCompile(`-[A-Z0-9]{8}\.\w+$`)

// compressible gives the types of the files that gzip shrinks. They are not left to the
// system's table, since with nosniff a wrong one would stop the page.
var compressible = map[string]string{
	".html": "text/html; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".txt":  "text/plain; charset=utf-8",
	".svg":  "image/svg+xml",
	".wasm": "application/wasm",
}

// A file works out its tag and its compressed form when they are first needed, and only once.
type file struct {
	tag     func() string
	gzipped func() []byte
}

// Handler serves files that never change and can seek, as those of an embed.FS.
func Handler(site fs.FS) (http.Handler, error) {
	files := map[string]file{}
	err := fs.WalkDir(site, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name] = prepare(site, name)
		}
		return err
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("X-Content-Type-Options", "nosniff")
		name := strings.TrimPrefix(r.URL.Path, "/")
		if name == "" {
			name = "index.html"
		}
		file, found := files[name]
		if !found || r.Method != http.MethodGet && r.Method != http.MethodHead {
			http.NotFound(w, r)
			return
		}
		if hashed.MatchString(name) {
			header.Set("Cache-Control", "public, max-age=31536000, immutable")
		} else {
			header.Set("Cache-Control", "no-cache")
			header.Set("ETag", file.tag())
		}
		if kind, ok := compressible[path.Ext(name)]; ok {
			header.Set("Content-Type", kind)
			header.Set("Vary", "Accept-Encoding")
			if acceptsGzip(r) && !isLocal(r) {
				header.Set("Content-Encoding", "gzip")
				header.Set("Content-Length", strconv.Itoa(len(file.gzipped())))
				http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(file.gzipped()))
				return
			}
		}
		plain, err := site.Open(name)
		if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		http.ServeContent(w, r, name, time.Time{}, plain.(io.ReadSeeker))
		_ = plain.Close()
	}), err
}

// prepare ignores errors, since it reads from memory and writes to memory.
func prepare(site fs.FS, name string) file {
	return file{
		tag: sync.OnceValue(func() string {
			content, _ := fs.ReadFile(site, name)
			return fmt.Sprintf(`W/"%.12x"`, sha256.Sum256(content)) // weak, so that it serves both encodings
		}),
		gzipped: sync.OnceValue(func() []byte {
			content, _ := fs.ReadFile(site, name)
			var packed bytes.Buffer
			w := gzip.NewWriter(&packed)
			_, _ = w.Write(content)
			_ = w.Close()
			return packed.Bytes()
		}),
	}
}

func acceptsGzip(r *http.Request) bool {
	for offer := range strings.SplitSeq(strings.ToLower(r.Header.Get("Accept-Encoding")), ",") {
		coding, weight, weighted := strings.Cut(strings.ReplaceAll(offer, " ", ""), ";q=")
		if coding == "gzip" {
			return !weighted || strings.Trim(weight, "0.") != ""
		}
	}
	return false
}

// isLocal reports whether the browser is on this computer, where compressing only costs time.
func isLocal(r *http.Request) bool {
	from, err := netip.ParseAddrPort(r.RemoteAddr)
	return err == nil && from.Addr().IsLoopback() && r.Header.Get("X-Forwarded-For") == "" && r.Header.Get("Forwarded") == ""
}
