// Package cli is the command line's door to the table of operations.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"cascadelab/engine/api"
)

// Streams are the standard streams of a command.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
	// Terminal tells that Err is one, and so can show a progress bar.
	Terminal bool
}

// Run runs one command and returns its exit status. If ctx ends, the command prints
// what it has so far, marked partial.
func Run(ctx context.Context, args []string, streams Streams) int {
	output, err := run(ctx, args, streams)
	if err == nil {
		_, err = streams.Out.Write(output)
	}
	if err != nil && !errors.Is(err, context.Canceled) {
		_, _ = fmt.Fprintln(streams.Err, "cascadelab:", printable(err.Error()))
		return 1
	}
	if ctx.Err() != nil {
		return 130
	}
	return 0
}

func isHelp(arg string) bool { return arg == "--help" || arg == "-h" }

func run(ctx context.Context, args []string, streams Streams) ([]byte, error) {
	if len(args) > 1 && args[0] == "help" && args[1] != "serve" {
		args = []string{args[1], "--help"}
	}
	if len(args) == 0 || args[0] == "help" || isHelp(args[0]) {
		return overview(), nil
	}
	op, err := lookup(args[0])
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(args, isHelp) {
		return usage(op), nil
	}
	cmd := command{op: op, call: op.NewCall(), stdin: streams.In}
	if err := cmd.parse(args[1:]); err != nil {
		return nil, err
	}
	var listen func(api.Progress)
	if streams.Terminal {
		bar := newProgressBar(streams.Err)
		defer bar.clear()
		listen = bar.show
	}
	result, err := cmd.call.Run(ctx, new(api.Session), listen)
	if err != nil {
		return nil, err
	}
	if _, isDocument := result.(api.Document); isDocument && cmd.format != "json" {
		remark(streams.Err, result)
	}
	return render(result, cmd.format)
}
