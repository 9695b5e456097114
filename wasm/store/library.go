//go:build js

package store

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"syscall/js"
	"time"

	"github.com/hack-pad/go-indexeddb/idb"

	"cascadelab/engine/scenario"
)

var actions = map[string]struct {
	mode idb.TransactionMode
	do   func(t *transaction, arg js.Value) any
}{
	"list":      {idb.TransactionReadOnly, list},
	"load":      {idb.TransactionReadOnly, load},
	"save":      {idb.TransactionReadWrite, save},
	"remove":    {idb.TransactionReadWrite, remove},
	"clear":     {idb.TransactionReadWrite, clearAll},
	"listNotes": {idb.TransactionReadOnly, listNotes},
	"readNote":  {idb.TransactionReadOnly, readNote},
	"writeNote": {idb.TransactionReadWrite, writeNote},
}

// Do carries out one action in one transaction. web/engine/client.js gives their types.
func Do(name string, arg js.Value) (result any, err error) {
	action, ok := actions[name]
	if !ok {
		return nil, fmt.Errorf("the library has no action %q", name)
	}
	err = transact(action.mode, func(t *transaction) { result = action.do(t, arg) })
	return result, err
}

func list(t *transaction, _ js.Value) any {
	records := []any{}
	for _, id := range t.keys(scenarios) {
		records = append(records, t.get(scenarios, id))
	}
	return records
}

func (t *transaction) parse(text js.Value) *scenario.Scenario {
	s, err := scenario.Parse([]byte(text.String()))
	if err != nil && t.err == nil {
		t.err = refusal{err}
	}
	return s
}

// load returns {revision, scenario, blobs}, or null if there is no such id.
func load(t *transaction, id js.Value) any {
	record := t.get(scenarios, id.String())
	if !record.Truthy() {
		return nil
	}
	s := t.parse(record.Get("scenario"))
	if s == nil {
		return nil
	}
	bytes := map[string]any{}
	for _, hash := range s.Hashes() {
		blob := t.get(blobs, hash)
		if bytes[hash] = blob; !blob.Truthy() && t.err == nil {
			t.err = refusal{errors.New("a file of this scenario is missing from the library")}
		}
	}
	text, _ := json.Marshal(s) // it was read from JSON
	return map[string]any{"revision": record.Get("revision"), "scenario": string(text), "blobs": bytes}
}

// save takes {id, revision, scenario, blobs}, where revision is the one that the caller
// last saw. It writes nothing, and says why, if somebody else has saved since
// ({conflict}) or if it needs bytes that it was not given ({missing}).
func save(t *transaction, arg js.Value) any {
	id, revision := arg.Get("id").String(), arg.Get("revision").Int()
	s := t.parse(arg.Get("scenario"))
	if s == nil {
		return nil
	}
	old := t.get(scenarios, id)
	if old.Truthy() && old.Get("revision").Int() != revision {
		return map[string]any{"conflict": true}
	}
	var hashes, missing []any
	fresh := map[string]js.Value{}
	for _, hash := range s.Hashes() {
		hashes = append(hashes, hash)
		if !t.has(blobs, hash) {
			if fresh[hash] = arg.Get("blobs").Get(hash); !fresh[hash].Truthy() {
				missing = append(missing, hash)
			}
		}
	}
	if missing != nil {
		return map[string]any{"missing": missing}
	}
	for hash, bytes := range fresh {
		t.put(blobs, hash, bytes)
	}
	t.put(scenarios, id, map[string]any{
		"id": id, "revision": revision + 1, "updated": time.Now().UnixMilli(), "hashes": hashes, "scenario": arg.Get("scenario"),
	})
	if old.Truthy() && !slices.Equal(hashesOf(old), s.Hashes()) {
		dropUnusedBlobs(t)
	}
	return map[string]any{"revision": revision + 1}
}

func hashesOf(record js.Value) (hashes []string) {
	for i, list := 0, record.Get("hashes"); i < list.Length(); i++ {
		hashes = append(hashes, list.Index(i).String())
	}
	return hashes
}

func dropUnusedBlobs(t *transaction) {
	used := map[string]bool{}
	for _, id := range t.keys(scenarios) {
		if record := t.get(scenarios, id); record.Truthy() {
			for _, hash := range hashesOf(record) {
				used[hash] = true
			}
		}
	}
	for _, hash := range t.keys(blobs) {
		if !used[hash] {
			t.remove(blobs, hash)
		}
	}
}

func remove(t *transaction, id js.Value) any {
	t.remove(scenarios, id.String())
	dropUnusedBlobs(t)
	return nil
}

func clearAll(t *transaction, _ js.Value) any {
	for _, store := range []string{scenarios, blobs, notes} {
		for _, key := range t.keys(store) {
			t.remove(store, key)
		}
	}
	return nil
}

func listNotes(t *transaction, _ js.Value) any {
	all := map[string]any{}
	for _, key := range t.keys(notes) {
		all[key] = t.get(notes, key)
	}
	return all
}

func readNote(t *transaction, key js.Value) any { return t.get(notes, key.String()) }

func writeNote(t *transaction, arg js.Value) any {
	t.put(notes, arg.Get("key").String(), arg.Get("text").String())
	return nil
}
