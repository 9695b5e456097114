//go:build js && wasm

// Edge is the hub as a Cloudflare Worker. The program starts afresh for every request, so all
// that lasts is in KV and in the rate limiters that wrangler.json binds.
package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"syscall/js"
	"time"

	"github.com/syumai/workers"
	"github.com/syumai/workers/cloudflare"
	"github.com/syumai/workers/cloudflare/kv"

	"cascadelab/hub"
)

func main() {
	handler, err := newHub()
	if err != nil {
		handler = http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			http.Error(w, "check wrangler.json: "+err.Error(), http.StatusInternalServerError)
		})
	}
	workers.Serve(handler)
}

func newHub() (http.Handler, error) {
	namespace, err := kv.NewNamespace("HUB")
	if err != nil {
		return nil, err
	}
	limits := hub.DefaultLimits
	text := js.Global().Get("JSON").Call("stringify", cloudflare.GetBinding("LIMITS")).String()
	if err := json.Unmarshal([]byte(text), &limits); err != nil {
		return nil, fmt.Errorf("LIMITS: %w", err)
	}
	return hub.New(store{namespace}, allow, limits), nil
}

// allow asks Cloudflare's rate limiter, which costs no write to KV. If the limiter itself
// fails, the request goes ahead: counts and sizes still hold.
func allow(action hub.Action, who string) bool {
	answer := make(chan bool, 1)
	counted := js.FuncOf(func(_ js.Value, args []js.Value) any {
		answer <- args[0].Get("success").Truthy()
		return nil
	})
	defer counted.Release()
	failed := js.FuncOf(func(js.Value, []js.Value) any {
		answer <- true
		return nil
	})
	defer failed.Release()
	cloudflare.GetBinding("RATE_"+string(action)).Call("limit", map[string]any{"key": who}).Call("then", counted, failed)
	return <-answer
}

// A store is a [hub.Store] on KV.
type store struct{ namespace *kv.Namespace }

// mark starts every value. It is the format's version, and it tells a value from the text
// "<null>", which the library returns for a missing key.
const mark = "1:"

// shortestLife is safely above the 60 seconds that KV asks for.
const shortestLife = 2 * time.Minute

func (s store) Get(key string) (string, error) {
	text, err := s.namespace.GetString(key, nil)
	value, found := strings.CutPrefix(text, mark)
	if err == nil && !found {
		return "", hub.ErrAbsent
	}
	return value, err
}

func (s store) Put(key, value string, expires time.Time) error {
	var options kv.PutOptions
	if !expires.IsZero() {
		options.ExpirationTTL = int(max(time.Until(expires), shortestLife).Seconds()) + 1
	}
	return s.namespace.PutString(key, mark+value, &options)
}

func (s store) Delete(key string) error { return s.namespace.Delete(key) }

func (s store) List(folder string) ([]string, error) {
	var names []string
	for options := (kv.ListOptions{Prefix: folder + "/"}); ; {
		page, err := s.namespace.List(&options)
		if err != nil {
			return nil, err
		}
		for _, key := range page.Keys {
			names = append(names, strings.TrimPrefix(key.Name, options.Prefix))
		}
		if page.ListComplete {
			return names, nil
		}
		options.Cursor = page.Cursor
	}
}
