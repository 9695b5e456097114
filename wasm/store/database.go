//go:build js

// Package store keeps the library in IndexedDB. Version 1 of the database
// "cascadelab" has three object stores, each with keys of text:
//
//	scenarios  id -> {id, revision, updated, hashes, scenario}; the scenario is JSON text
//	blobs      hash -> the bytes of a graph or a file, shared by the scenarios that name it
//	notes      key -> text, for what belongs to no scenario
//
// This file wraps go-indexeddb so that its traps cannot be met elsewhere: requests
// have no deadline and are awaited at once, and nothing sleeps inside a transaction.
package store

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"syscall/js"

	"github.com/hack-pad/go-indexeddb/idb"
)

const (
	databaseName    = "cascadelab"
	databaseVersion = 1

	scenarios = "scenarios"
	blobs     = "blobs"
	notes     = "notes"
)

var (
	mu       sync.Mutex // held for a whole transaction
	database *idb.Database
)

func connect() (db *idb.Database, err error) {
	defer func() { // a browser may throw at the mere mention of indexedDB
		if fault := recover(); fault != nil {
			err = fmt.Errorf("%v", fault)
		}
	}()
	factory, err := idb.WrapFactory(js.Global().Call("cascadeIndexedDB"))
	if err != nil {
		return nil, err
	}
	var upgradeErr error // returning it from the upgrader would end the program
	request, err := factory.Open(context.Background(), databaseName, databaseVersion, func(db *idb.Database, _, _ uint) error {
		for _, name := range []string{scenarios, blobs, notes} {
			_, err := db.CreateObjectStore(name, idb.ObjectStoreOptions{})
			upgradeErr = errors.Join(upgradeErr, err)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	db, err = request.Await(context.Background())
	return db, errors.Join(err, upgradeErr)
}

// A transaction remembers its first error, and does nothing after it.
type transaction struct {
	idb *idb.Transaction
	err error
}

// transact runs do in one transaction over all stores. If anything fails, nothing is written.
func transact(mode idb.TransactionMode, do func(*transaction)) error {
	mu.Lock()
	defer mu.Unlock()
	t := new(transaction)
	if database != nil {
		t.idb, t.err = database.Transaction(mode, scenarios, blobs, notes)
	}
	if t.idb == nil { // never opened, or closed since by the browser or another tab
		if database, t.err = connect(); t.err != nil {
			database = nil
			return explain(t.err)
		}
		if t.idb, t.err = database.Transaction(mode, scenarios, blobs, notes); t.err != nil {
			return explain(t.err)
		}
	}
	if do(t); t.err != nil {
		_ = t.idb.Abort() // it may have aborted itself
		return explain(t.err)
	}
	ctx, release := context.WithCancel(context.Background())
	defer release()
	return explain(t.idb.Await(ctx)) // a full store shows only here
}

// A refusal is an error that is already in the user's words.
type refusal struct{ error }

func explain(err error) error {
	switch {
	case err == nil || errors.As(err, new(refusal)):
		return err
	case strings.Contains(err.Error(), "Quota"): // errors.Is misses those that are thrown
		return errors.New("this browser's storage is full")
	case strings.Contains(err.Error(), "VersionError"):
		return errors.New("a newer Cascade Lab has opened the library; reload this page")
	}
	return fmt.Errorf("this browser's storage is unavailable (%w)", err)
}

func (t *transaction) in(store string, do func(*idb.ObjectStore) error) {
	if t.err != nil {
		return
	}
	s, err := t.idb.ObjectStore(store)
	if t.err = err; err == nil {
		t.err = do(s)
	}
}

// await makes a request and waits for its answer.
func await[T any, R interface {
	Await(context.Context) (T, error)
}](t *transaction, store string, ask func(*idb.ObjectStore) (R, error)) (answer T) {
	t.in(store, func(s *idb.ObjectStore) error {
		request, err := ask(s)
		if err == nil {
			answer, err = request.Await(context.Background())
		}
		return err
	})
	return answer
}

// get returns undefined if there is no such key.
func (t *transaction) get(store, key string) js.Value {
	return await(t, store, func(s *idb.ObjectStore) (*idb.Request, error) { return s.Get(js.ValueOf(key)) })
}

func (t *transaction) has(store, key string) bool {
	return await(t, store, func(s *idb.ObjectStore) (*idb.UintRequest, error) { return s.CountKey(js.ValueOf(key)) }) > 0
}

func (t *transaction) keys(store string) (keys []string) {
	for _, key := range await(t, store, (*idb.ObjectStore).GetAllKeys) {
		keys = append(keys, key.String())
	}
	return keys
}

func (t *transaction) put(store, key string, value any) {
	t.in(store, func(s *idb.ObjectStore) error {
		_, err := s.PutKey(js.ValueOf(key), js.ValueOf(value))
		return err
	})
}

func (t *transaction) remove(store, key string) {
	t.in(store, func(s *idb.ObjectStore) error {
		_, err := s.Delete(js.ValueOf(key))
		return err
	})
}
