//go:build !js

// Generate writes what the page derives from the engine into the folder given: the
// types of all operations, and the first screen, which is drawn before the engine loads.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"log"
	"os"
	"path/filepath"

	"cascadelab/engine/api"
	"cascadelab/engine/catalog"
	"cascadelab/engine/scenario"
)

func main() {
	folder := os.Args[1]
	first, err := firstScreen()
	err = errors.Join(err, os.MkdirAll(folder, 0o755),
		os.WriteFile(filepath.Join(folder, "operations.d.ts"), declarations(), 0o644),
		os.WriteFile(filepath.Join(folder, "first.json"), first, 0o644))
	if err != nil {
		log.Fatal(err)
	}
}

func firstScreen() ([]byte, error) {
	entries := catalog.Entries()
	op, err := api.Lookup("open")
	if err != nil {
		return nil, err
	}
	call := op.NewCall()
	if err := call.SetText("network", entries[0].Name); err != nil {
		return nil, err
	}
	result, err := call.Run(context.Background(), new(api.Session), nil)
	if err != nil {
		return nil, err
	}
	drawing, _ := result.(*api.Drawing)
	blank := scenario.New(scenario.Network{Title: entries[0].Title, Source: entries[0].Name, Hash: drawing.Hash})
	return json.Marshal(map[string]any{"scenario": blank, "drawing": drawing, "catalog": entries})
}
