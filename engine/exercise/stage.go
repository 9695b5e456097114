package exercise

import (
	"errors"
	"fmt"
	"maps"
	"strings"

	"cascadelab/engine/graph"
	"cascadelab/engine/graphio"
	"cascadelab/engine/scenario"
)

// A Runner runs an operation on one network, and returns its result as plain JSON values.
// A field of the request is such a value too, or a [graphio.File].
type Runner func(op string, request map[string]any) (any, error)

// An Engine is what this package needs of the table of operations.
type Engine struct {
	// Open reads a link, with its network.
	Open func(link string) (*scenario.Whole, error)
	// On returns a runner on a network.
	On func(g *graph.Graph) Runner
	// Progress hears how far a long task has come.
	Progress func(done float64)
}

// ErrStopped ends a whole task when a [Runner] returns it. Any other error is held against the answer.
var ErrStopped = errors.New("the work was stopped")

// A Stage answers queries about one scenario.
type Stage struct {
	Whole  *scenario.Whole
	run    Runner
	fields map[string]any // what "$path" looks into
}

// Stage returns the stage of a scenario.
func (e Engine) Stage(w *scenario.Whole) *Stage {
	return &Stage{w, e.On(w.Graph), fieldsOf(w.Scenario)}
}

// fieldsOf returns a scenario's fields, with the open lab's own under "state".
func fieldsOf(s *scenario.Scenario) map[string]any {
	fields, _ := plain(s).(map[string]any)
	fields["state"] = plain(s.Labs[s.Lab])
	if s.Weights == "" {
		fields["weights"] = nil
	}
	return fields
}

// Ask runs a query, and returns its result whole and at the query's path.
func (s *Stage) Ask(q *Query, answer any) (result, value any, err error) {
	s.fields["answer"] = answer
	request, _ := fill(q.Request, s.lookup).(map[string]any)
	if shared, ok := request["..."].(map[string]any); ok {
		delete(request, "...")
		shared = maps.Clone(shared)
		for name, field := range shared { // a request that the lab posed names its files
			if blank, _ := field.(string); strings.HasPrefix(blank, "$files.") {
				shared[name] = s.lookup(blank[1:])
			}
		}
		maps.Copy(shared, request)
		request = shared
	}
	if result, err = s.run(q.Op, request); err != nil {
		return nil, nil, err
	}
	value, ok := At(result, q.Path)
	if !ok {
		return nil, nil, fmt.Errorf("the result of %s has nothing at %q", q.Op, q.Path)
	}
	return result, value, nil
}

func (s *Stage) lookup(path string) any {
	if path == "spreading" {
		spreading := map[string]any{}
		for _, name := range []string{"model", "weights", "scale", "tryChance", "immunized", "cut", "rng"} {
			spreading[name] = s.fields[name]
		}
		return spreading
	}
	if key, ok := strings.CutPrefix(path, "files."); ok {
		if file, ok := s.Whole.Scenario.Files[key]; ok {
			return graphio.File{Name: file.Name, Data: s.Whole.Files[file.Hash]}
		}
		return nil
	}
	value, _ := At(s.fields, path)
	return value
}
