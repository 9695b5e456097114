// Package hub is the optional server behind short links and the class board. It only stores
// and fetches: pages make the links and score the hand-ins. docs/hub.md lists the requests.
package hub

import (
	"crypto/sha256"
	"encoding/base32"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"strings"
	"sync"
	"time"

	"cascadelab/engine/scenario"
)

// A Store keeps text under keys such as "handins/CODE/ID". It need not be atomic across keys,
// nor show a write at once.
type Store interface {
	// Get returns ErrAbsent if there is no such key.
	Get(key string) (string, error)
	// Put returns once the value is safe. The store forgets it some time after expires, unless that is zero.
	Put(key, value string, expires time.Time) error
	// Delete does nothing if there is no such key.
	Delete(key string) error
	// List returns the last parts of the keys in a folder, sorted.
	List(folder string) ([]string, error)
}

// What a [Store] may answer.
var (
	ErrAbsent = errors.New("no such key")
	ErrFull   = errors.New("the store is full")
)

// Limits bound what a hub keeps. Pages read them from api/hub.
type Limits struct {
	LinkLength     int `json:"linkLength"`     // characters
	HandInBytes    int `json:"handInBytes"`    // of one hand-in
	Classes        int `json:"classes"`        // open at once
	ClassHandIns   int `json:"classHandIns"`   // in one class
	StudentHandIns int `json:"studentHandIns"` // from one student to one class
	ClassSeconds   int `json:"classSeconds"`   // the longest life of a class
	Batch          int `json:"batch"`          // hand-ins fetched by one request
	PollSeconds    int `json:"pollSeconds"`    // how long a board waits before it asks again
	LagSeconds     int `json:"lagSeconds"`     // how long a write may take to show
}

// DefaultLimits suit a store on disk.
var DefaultLimits = Limits{
	LinkLength: scenario.MaxLinkLength, HandInBytes: 32 << 10,
	Classes: 1000, ClassHandIns: 5000, StudentHandIns: 50, ClassSeconds: 30 * 24 * 3600,
	Batch: 200, PollSeconds: 2,
}

type hub struct {
	store   Store
	limiter Limiter
	limits  Limits

	mu      sync.Mutex
	writing map[string]bool // keys that have a place in their folder, and are not stored yet
}

// New returns the handler of everything under /api/.
func New(store Store, limiter Limiter, limits Limits) http.Handler {
	h := &hub{store: store, limiter: limiter, limits: limits, writing: map[string]bool{}}
	mux := http.NewServeMux()
	mux.Handle("GET /api/hub", endpoint(h.describe))
	mux.Handle("POST /api/links", endpoint(h.addLink))
	mux.Handle("GET /api/links/{id}", endpoint(h.getLink))
	mux.Handle("POST /api/classes", endpoint(h.openClass))
	mux.Handle("GET /api/classes/{code}", endpoint(h.getClass))
	mux.Handle("DELETE /api/classes/{code}", endpoint(h.deleteClass))
	mux.Handle("GET /api/board", endpoint(h.findClass))
	mux.Handle("POST /api/classes/{code}/handins", endpoint(h.addHandIn))
	mux.Handle("GET /api/classes/{code}/handins", endpoint(h.listHandIns))
	mux.Handle("GET /api/classes/{code}/handins/{ids}", endpoint(h.getHandIns))
	mux.Handle("DELETE /api/classes/{code}/handins/{ids}", endpoint(h.deleteHandIns))
	// Else any site that the lecturer visits could write to a hub on their computer.
	return http.NewCrossOriginProtection().Handler(mux)
}

func (h *hub) describe(*http.Request) (any, error) {
	return object{"hub": "cascadelab", "version": 1, "limits": h.limits}, nil
}

type object = map[string]any

// A refusal is an error whose message is for the user.
type refusal struct {
	status  int
	message string
}

func (r *refusal) Error() string { return r.message }

func refuse(status int, format string, args ...any) error {
	return &refusal{status, fmt.Sprintf(format, args...)}
}

// An endpoint answers with a string, which is sent as plain text, or with a value, which is sent as JSON.
type endpoint func(*http.Request) (any, error)

func (answer endpoint) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	status := http.StatusOK
	result, err := answer(r)
	if err != nil {
		refused := explain(err)
		status, result = refused.status, object{"error": refused.message}
	}
	header := w.Header()
	header.Set("Cache-Control", "no-store")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Content-Type", "text/plain; charset=utf-8")
	switch status {
	case http.StatusTooManyRequests:
		header.Set("Retry-After", "60")
	case http.StatusUnauthorized:
		header.Set("WWW-Authenticate", "Bearer")
	}
	body, plain := result.(string)
	if !plain {
		header.Set("Content-Type", "application/json")
		body = toJSON(result)
	}
	w.WriteHeader(status)
	_, _ = io.WriteString(w, body) // fails only if the client has gone
}

// explain keeps the store's own words, which may name its files, for the log.
func explain(err error) *refusal {
	if refused, ok := errors.AsType[*refusal](err); ok {
		return refused
	}
	if errors.Is(err, ErrFull) {
		return &refusal{http.StatusInsufficientStorage, "the hub is full; tell whoever runs it"}
	}
	log.Print("hub: ", err)
	return &refusal{http.StatusServiceUnavailable, "the hub's storage failed, or its quota is used up; try again later"}
}

// toJSON takes only this package's own values, which always have JSON.
func toJSON(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}

// readBody returns a request's body, which what names, if it has at most limit bytes.
func readBody(r *http.Request, what string, limit int) (string, error) {
	body, err := io.ReadAll(io.LimitReader(r.Body, int64(limit)+1))
	if err != nil {
		return "", refuse(http.StatusBadRequest, "the %s did not arrive whole; try again", what)
	}
	if len(body) > limit {
		return "", tooLarge(what)
	}
	return string(body), nil
}

func tooLarge(what string) error {
	return refuse(http.StatusRequestEntityTooLarge, "this %s is too large for the hub; send it as a file", what)
}

// add stores a new key, unless admit objects to the names that are in its folder or on their
// way there. So one process keeps its counts exact, while the slow writes overlap.
func (h *hub) add(folder, name, value string, expires time.Time, admit func(names map[string]bool) error) error {
	key := folder + "/" + name
	if err := h.reserve(folder, key, admit); err != nil {
		return err
	}
	defer func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		delete(h.writing, key)
	}()
	return h.store.Put(key, value, expires)
}

func (h *hub) reserve(folder, key string, admit func(names map[string]bool) error) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	stored, err := h.store.List(folder)
	if err != nil {
		return err
	}
	names := make(map[string]bool, len(stored))
	for _, name := range stored {
		names[name] = true
	}
	for other := range h.writing {
		if name, inFolder := strings.CutPrefix(other, folder+"/"); inFolder {
			names[name] = true
		}
	}
	if err := admit(names); err != nil {
		return err
	}
	h.writing[key] = true
	return nil
}

// alphabet is Crockford's base 32, which has no two letters that look alike.
const alphabet = "0123456789abcdefghjkmnpqrstvwxyz"

var letters = base32.NewEncoding(alphabet).WithPadding(base32.NoPadding)

// digest returns the SHA-256 of text, in 52 letters.
func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return letters.EncodeToString(sum[:])
}

// typed forgives what people do to a code when they copy it by eye.
func typed(code string) string {
	return strings.NewReplacer(" ", "", "-", "", "o", "0", "i", "1", "l", "1").Replace(strings.ToLower(code))
}

// isName reports whether text is so many letters of the alphabet, and thus safe in a key.
func isName(text string, length int) bool {
	return len(text) == length && strings.Trim(text, alphabet) == ""
}
