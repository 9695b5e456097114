// Package api is the table of operations. The command line, the page's worker and
// the page's types are all derived from it.
//
// An operation is a function from a typed request to a typed result. A request's
// fields carry their own description in tags:
//
//	json      the field's name, on the command line too
//	help      one line of help
//	default   its value, as text, when it is not given
//	min, max  the range of a number, or of each in a list of at most 1,000
//	options   the words allowed, separated by commas
//	arg       the position of a file on the command line, from 1
//
// In results, []int32, []float32 and []byte reach the page as typed arrays, and the
// tag table:"-" leaves a field out of the command line's table.
package api

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	"cascadelab/engine/graph"
	"cascadelab/engine/parallel"
)

// An Operation is one row of the table.
type Operation struct {
	Name string
	Help string
	// PageOnly marks what only makes sense for a drawing, and is no command.
	PageOnly bool

	Request, Result reflect.Type

	fields func() []Field
	run    func(ctx context.Context, job *Job, request any) (any, error)
}

var table = map[string]*Operation{}

// define adds an operation to the table. Its file calls it as: var _ = define(...).
func define[Request, Result any](op Operation, run func(context.Context, *Job, *Request) (*Result, error)) *Operation {
	op.Request, op.Result = reflect.TypeFor[Request](), reflect.TypeFor[Result]()
	op.fields = sync.OnceValue(func() []Field { return fieldsOf(op.Request) })
	op.run = func(ctx context.Context, job *Job, request any) (any, error) {
		typed, _ := request.(*Request)
		return run(ctx, job, typed)
	}
	table[op.Name] = &op
	return &op
}

// Operations returns the table, sorted by name.
func Operations() []*Operation {
	ops := make([]*Operation, 0, len(table))
	for _, op := range table {
		ops = append(ops, op)
	}
	slices.SortFunc(ops, func(a, b *Operation) int { return cmp.Compare(a.Name, b.Name) })
	return ops
}

// Lookup returns the operation with the given name.
func Lookup(name string) (*Operation, error) {
	if op := table[name]; op != nil {
		return op, nil
	}
	var names []string
	for _, op := range Operations() {
		if !op.PageOnly {
			names = append(names, op.Name)
		}
	}
	return nil, fmt.Errorf("there is no operation %q; try %s", name, strings.Join(names, ", "))
}

// Fields returns the fields of the operation's request.
func (op *Operation) Fields() []Field { return op.fields() }

// A Session is what stays between calls: the open graph and what was derived from
// it. The zero value has no graph. It serves one call at a time.
type Session struct {
	graph *graph.Graph
	hash  string

	base, defended cachedNetwork

	market any // the table last read by an allocation, whose type only the full module knows
	floor  any // likewise, the lines of sight last traced
}

// Open makes a stored graph the open one.
func (s *Session) Open(hash string, data []byte) error {
	g, err := graph.Decode(data)
	if err == nil {
		*s = Session{graph: g, hash: hash}
	}
	return err
}

// Holds returns the hash of the open graph, or "".
func (s *Session) Holds() string { return s.hash }

// Progress is news of a running call.
type Progress struct {
	Stage string  `json:"stage"`
	Done  float64 `json:"done"` // from 0 to 1
	// Partial, if set, builds the result as it would be if the call were cancelled
	// now. A door calls it, or not, before it returns.
	Partial func() any `json:"-"`
	// Milestone marks news that a door should pass on however recent the last was.
	Milestone bool `json:"-"`
}

// A Job is what an operation gets besides its request.
type Job struct {
	*Session
	listen func(Progress)
}

// Report passes news to the door. It is cheap: doors drop what comes too often.
func (j *Job) Report(p Progress) {
	if j.listen != nil {
		j.listen(p)
	}
}

// Stage returns a progress function for a subject package.
func (j *Job) Stage(name string) parallel.Progress {
	return func(done float64) { j.Report(Progress{Stage: name, Done: done}) }
}
