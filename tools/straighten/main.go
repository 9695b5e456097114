// Straighten rewrites the jumps of a WebAssembly module that Go has linked. It drops
// the functions' names, unless -names keeps them for a profiler.
//
//	straighten [-names] IN OUT
//
// Go must be able to resume a function after any call, so it puts the whole function
// in one loop around a branch table, and sends every jump through that table. A browser's
// compiler then sees a single loop in which every value is live, and keeps few in
// registers. Straighten gives it the real branches and loops, and keeps the table for
// resuming alone. No other instruction changes, and a function of any other shape is left
// as it is. The module must be linked without -s, since calls are told apart by name.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
)

func main() {
	keepNames := flag.Bool("names", false, "keep the functions' names")
	flag.Parse()
	if err := run(flag.Args(), *keepNames); err != nil {
		fmt.Fprintln(os.Stderr, "straighten:", err)
		os.Exit(1)
	}
}

func run(args []string, keepNames bool) error {
	if len(args) != 2 {
		return errors.New("usage: straighten [-names] IN OUT")
	}
	module, err := os.ReadFile(args[0])
	if err != nil {
		return err
	}
	if module, _, err = straighten(module, keepNames); err != nil {
		return err
	}
	return os.WriteFile(args[1], module, 0o644)
}
