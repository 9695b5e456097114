//go:build !core

package api

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"cascadelab/engine/catalog"
	"cascadelab/engine/exercise"
	"cascadelab/engine/graph"
)

// exerciseCallTime is how long one operation may take on behalf of an exercise.
const exerciseCallTime = time.Minute

// exerciseEngine lets exercises run operations, within limits, since they come from anybody's links.
func exerciseEngine(ctx context.Context, job *Job, stage string) exercise.Engine {
	return exercise.Engine{Open: scenarioOfLink, Progress: job.Stage(stage), On: func(g *graph.Graph) exercise.Runner {
		session, small := &Session{graph: g}, map[string]bool{}
		return func(name string, request map[string]any) (any, error) {
			call, err := exerciseCall(name, request, small)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
			return exerciseRun(ctx, session, call)
		}
	}}
}

// exerciseCall fills in a call. small holds the names of networks that are known to be within the limit.
func exerciseCall(name string, request map[string]any, small map[string]bool) (*Call, error) {
	op, err := Lookup(name)
	if err != nil {
		return nil, err
	}
	// What opens a link or a scene could nest without end, or bring in a network of any size.
	opens := slices.ContainsFunc(op.Fields(), func(f Field) bool { return f.Name == "link" || f.Name == "scene" })
	if opens || reflect.PointerTo(op.Result).Implements(reflect.TypeFor[Document]()) {
		return nil, fmt.Errorf("an exercise cannot use this operation, so %w", exercise.ErrStopped)
	}
	call := op.NewCall()
	for _, field := range slices.Sorted(maps.Keys(request)) {
		if file, ok := request[field].(File); ok {
			err = call.Set(field, file)
		} else {
			err = exerciseSetField(call, field, request[field])
		}
		if err != nil {
			return nil, err
		}
	}
	return call, exerciseCheckCall(call, small)
}

func exerciseSetField(call *Call, name string, value any) error {
	raw, err := json.Marshal(value)
	if err != nil {
		return err
	}
	// A file may be written out in the request, as {name, data} with its text.
	var text struct{ Name, Data string }
	if f, _ := call.op.Field(name); f.Type == reflect.TypeFor[File]() && value != nil && json.Unmarshal(raw, &text) == nil {
		return call.Set(name, File{Name: text.Name, Data: []byte(text.Data)})
	}
	return call.SetJSON(name, raw)
}

// exerciseCheckCall refuses too many runs, and too large a generated network.
func exerciseCheckCall(call *Call, small map[string]bool) error {
	for _, f := range call.op.Fields() {
		switch v := call.request.Elem().FieldByIndex(f.index); {
		case f.Name == "runs" && v.CanInt() && v.Int() > exercise.MaxRuns:
			return fmt.Errorf("an exercise may ask for %d runs at most, so %w", exercise.MaxRuns, exercise.ErrStopped)
		case v.Kind() == reflect.String && strings.Contains(v.String(), "=") && !small[v.String()]:
			if g, err := catalog.Open(v.String()); err == nil { // or else it names no network
				if err := exercise.CheckNetwork(g); err != nil {
					return fmt.Errorf("%w, so %w", err, exercise.ErrStopped)
				}
			}
			small[v.String()] = true
		}
	}
	return nil
}

// exerciseRun gives a whole result or an error: a mark never rests on a partial one.
func exerciseRun(ctx context.Context, session *Session, call *Call) (plain any, err error) {
	limited := exerciseDeadline{ctx, time.Now().Add(exerciseCallTime)}
	result, err := call.Run(limited, session, nil)
	if limited.Err() != nil {
		return nil, fmt.Errorf("%w: %w", exercise.ErrStopped, cmp.Or(ctx.Err(), fmt.Errorf("%s took more than %v", call.op.Name, exerciseCallTime)))
	}
	if err != nil {
		return nil, err
	}
	text, err := json.Marshal(result)
	if err == nil {
		err = json.Unmarshal(text, &plain)
	}
	return plain, err
}

// An exerciseDeadline reads the clock when it is asked, since no timer fires in WebAssembly during a call.
type exerciseDeadline struct {
	context.Context
	end time.Time
}

func (d exerciseDeadline) Err() error {
	if time.Now().After(d.end) {
		return context.DeadlineExceeded
	}
	return d.Context.Err()
}
