package static

import (
	"compress/gzip"
	"io"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/fstest"
)

func TestServing(t *testing.T) {
	engine := strings.Repeat("engine ", 1000)
	handler, err := Handler(fstest.MapFS{"index.html": {Data: []byte("page")}, "core-AB12CD34.wasm": {Data: []byte(engine)}})
	if err != nil {
		t.Fatal(err)
	}
	get := func(path, from string, headers ...string) *httptest.ResponseRecorder {
		r, w := httptest.NewRequest("GET", path, nil), httptest.NewRecorder()
		r.RemoteAddr = from + ":1234"
		for i := 0; i < len(headers); i += 2 {
			r.Header.Set(headers[i], headers[i+1])
		}
		handler.ServeHTTP(w, r)
		return w
	}
	const phone, local = "192.0.2.7", "127.0.0.1"
	for _, c := range []struct {
		from, accepts, forwarded string
		packed                   bool
	}{
		{phone, "gzip, deflate", "", true}, {phone, "br, GZIP;q=0.5", "", true}, {phone, "", "", false}, {phone, "gzip; q=0.0", "", false},
		{local, "gzip", "", false}, {"[::1]", "gzip", "", false}, {local, "gzip", phone, true},
	} {
		w := get("/core-AB12CD34.wasm", c.from, "Accept-Encoding", c.accepts, "X-Forwarded-For", c.forwarded)
		h, body := w.Header(), io.Reader(w.Body)
		if (h.Get("Content-Encoding") == "gzip") != c.packed {
			t.Fatalf("%+v: %v", c, h)
		}
		if c.packed {
			if body, err = gzip.NewReader(body); err != nil {
				t.Fatal(err)
			}
		}
		if text, _ := io.ReadAll(body); string(text) != engine || h.Get("Content-Type") != "application/wasm" ||
			!strings.Contains(h.Get("Cache-Control"), "immutable") || h.Get("X-Content-Type-Options") != "nosniff" {
			t.Errorf("%+v: %d bytes with %v", c, len(text), h)
		}
	}
	page := get("/", local)
	if page.Body.String() != "page" || page.Header().Get("Cache-Control") != "no-cache" {
		t.Errorf("the page is %q with %v", page.Body, page.Header())
	}
	if again := get("/", phone, "If-None-Match", page.Header().Get("ETag")); again.Code != 304 {
		t.Errorf("an unchanged page gets %d", again.Code)
	}
	if gone := get("/core-00000000.wasm", phone); gone.Code != 404 || gone.Header().Get("Cache-Control") != "" {
		t.Errorf("a missing file gets %d with %v", gone.Code, gone.Header())
	}
}
