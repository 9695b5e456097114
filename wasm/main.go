//go:build js

// Wasm is the page's door to the engine. It runs in a Web Worker, and sets the
// global that web/engine/worker.js calls.
package main

import (
	"context"
	"errors"
	"fmt"
	"syscall/js"
	"time"

	"cascadelab/engine/api"
	"cascadelab/engine/graphio"
	"cascadelab/wasm/bridge"
	"cascadelab/wasm/store"
)

// How often a running call may tell the page how far it is, and send what it has so far.
const (
	progressEvery = 50 * time.Millisecond
	partialEvery  = 200 * time.Millisecond
)

var session api.Session

func main() {
	var operations []any
	for _, op := range api.Operations() {
		operations = append(operations, op.Name)
	}
	js.Global().Set("cascadeEngine", map[string]any{
		"operations": operations,
		"open": answering(func(args []js.Value) (any, error) {
			return nil, session.Open(args[0].String(), bridge.Bytes(args[1]))
		}),
		"run": answering(func(args []js.Value) (any, error) { return run(args[0].String(), args[1], args[2].Bool(), args[3]) }),
		"store": js.FuncOf(func(_ js.Value, args []js.Value) any {
			go func() { // the store waits for events, which a callback must not
				args[2].Invoke(answer(func() (any, error) { return store.Do(args[0].String(), args[1]) }))
			}()
			return nil
		}),
	})
	select {}
}

// answering adds to each answer the hash of the graph that is then open.
func answering(do func(args []js.Value) (any, error)) js.Func {
	return js.FuncOf(func(_ js.Value, args []js.Value) any {
		reply := answer(func() (any, error) { return do(args) })
		reply["holds"] = session.Holds()
		return reply
	})
}

// answer returns {result}, {error}, or {missing} for what only the full module can do.
func answer(do func() (any, error)) (reply map[string]any) {
	defer func() {
		if fault := recover(); fault != nil {
			reply = map[string]any{"error": fmt.Sprint("the engine met a fault of its own: ", fault)}
		}
	}()
	result, err := do()
	if errors.Is(err, graphio.ErrNotInCore) {
		return map[string]any{"missing": true}
	}
	if err != nil {
		return map[string]any{"error": err.Error()}
	}
	return map[string]any{"result": result}
}

// run makes one call, to its end: the page cancels by terminating the worker, and
// keeps the last partial result. A plain result is the command line's JSON.
func run(name string, fields js.Value, plain bool, onProgress js.Value) (any, error) {
	op, err := api.Lookup(name)
	if err != nil {
		return nil, err
	}
	call, err := bridge.Call(op, fields)
	if err != nil {
		return nil, err
	}
	encode := bridge.Value
	if plain {
		encode = bridge.Plain
	}
	lastProgress, lastPartial := time.Now(), time.Now()
	result, err := call.Run(context.Background(), &session, func(p api.Progress) {
		now := time.Now()
		withPartial := p.Partial != nil && (p.Milestone || now.Sub(lastPartial) >= partialEvery)
		if !withPartial && !p.Milestone && now.Sub(lastProgress) < progressEvery {
			return
		}
		partial := js.Undefined()
		if withPartial {
			partial, _ = encode(p.Partial()) // if it cannot be encoded, the result will say so
			lastPartial = time.Now()
		}
		lastProgress = now
		onProgress.Invoke(p.Stage, p.Done, partial)
	})
	if err != nil {
		return nil, err
	}
	return encode(result)
}
