// Seedtime runs the operation seeds as the command line does, and prints how long the
// choice takes once the network is read and weighted, which is what other programs report.
//
//	seedtime FILE FIELD=VALUE...
package main

import (
	"context"
	"encoding/json"
	"errors"
	"log"
	"os"
	"strings"
	"time"

	"cascadelab/cli"
	"cascadelab/engine/api"
	"cascadelab/engine/graphio"
)

func main() {
	cli.DelayCollector()
	if len(os.Args) < 2 {
		log.Fatal("usage: seedtime FILE FIELD=VALUE...")
	}
	if err := run(os.Args[1], os.Args[2:]); err != nil {
		log.Fatal(err)
	}
}

func run(path string, fields []string) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	g, err := graphio.Read(api.File{Name: path, Data: data}, nil, graphio.Options{})
	if err != nil {
		return err
	}
	session := new(api.Session)
	if err := session.Open(path, g.Encode()); err != nil {
		return err
	}
	// The least possible job, on other draws, builds the weights and their tables.
	if _, err := seeds(session, append(fields, "k=1", "epsilon=0.63", "rng=0")); err != nil {
		return err
	}
	start := time.Now()
	result, err := seeds(session, fields)
	if err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(map[string]any{"ms": 1000 * time.Since(start).Seconds(), "result": result})
}

func seeds(session *api.Session, fields []string) (any, error) {
	op, err := api.Lookup("seeds")
	if err != nil {
		return nil, err
	}
	call := op.NewCall()
	for _, field := range fields {
		name, value, _ := strings.Cut(field, "=")
		err = errors.Join(err, call.SetText(name, value))
	}
	if err != nil {
		return nil, err
	}
	return call.Run(context.Background(), session, nil)
}
