package exercise

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"cascadelab/engine/graph"
	"cascadelab/engine/scenario"
)

// An overBudget is the error of an answer that costs too much.
type overBudget struct{ spent, budget float64 }

func (o overBudget) Error() string {
	return fmt.Sprintf("it spends %s of a budget of %s", textOf(o.spent), textOf(o.budget))
}

var errEmpty = errors.New("nothing is chosen")

const statePrefix = "state."

// ownLists are the places for choices that the scenario itself has.
var ownLists = []string{"seeds", "immunized", "cut"}

// A Problem is one variant of one exercise, ready to score answers.
type Problem struct {
	*Stage
	*Exercise
	Variant int
	scored  map[string]outcome // by the answer's JSON
}

type outcome struct {
	score    float64
	interval *[2]float64
	err      error
}

// Problem opens a variant of an exercise.
func (e Engine) Problem(exercise *Exercise, variant int) (*Problem, error) {
	w, err := e.Open(exercise.Link)
	if err == nil {
		err = CheckNetwork(w.Graph)
	}
	if err != nil {
		return nil, err
	}
	if !exercise.Goal.given() {
		vary(w, variant)
	}
	p := &Problem{e.Stage(w), exercise, variant, map[string]outcome{}}
	p.fields["budget"] = exercise.Budget
	return p, nil
}

// CheckNetwork refuses a network that is too large for an exercise.
func CheckNetwork(g *graph.Graph) error {
	if g.Nodes() > MaxNodes || g.Edges() > MaxEdges {
		return fmt.Errorf("the network of an exercise may have %d nodes and %d edges, and this has %d and %d", MaxNodes, MaxEdges, g.Nodes(), g.Edges())
	}
	return nil
}

// AnswerIn returns the choices that a student has made in a scenario.
func (p *Problem) AnswerIn(s *scenario.Scenario) (any, error) {
	in := *s
	in.Lab = p.Whole.Scenario.Lab
	stored, _ := At(fieldsOf(&in), p.Goal.From)
	if stored == nil {
		return nil, errEmpty
	}
	answer, ok := reshape(stored, p.Goal.Stored, p.Goal.Sent)
	if !ok {
		return nil, errors.New("the choices are not of the kind that the exercise asks for")
	}
	return answer, nil
}

// Placed returns an answer as the scenario would hold it, or nil if it cannot.
func (p *Problem) Placed(answer any) any {
	if stored, ok := reshape(answer, p.Goal.Sent, p.Goal.Stored); ok && p.Goal.Kind == Choose {
		return stored
	}
	return nil
}

// indices returns the distinct nodes or edges that an answer names, sorted.
func (p *Problem) indices(answer any) ([]int, error) {
	items, ok := answer.([]any)
	if !ok {
		return nil, fmt.Errorf("the answer is no list of %s", p.Goal.Of)
	}
	g, found := p.Whole.Graph, make([]int, len(items))
	for i, item := range items {
		var ids []string
		for _, leaf := range leaves(item) {
			ids = append(ids, textOf(leaf))
		}
		nodes, err := g.FindAll(ids)
		switch {
		case err != nil:
			return nil, err
		case p.Goal.Of == "nodes" && len(ids) == 1:
			found[i] = int(nodes[0])
		case p.Goal.Of == "edges" && len(nodes) == 2:
			arc, ok := g.FindArc(nodes[0], nodes[1])
			if !ok {
				return nil, fmt.Errorf("the network has no edge from %q to %q", ids[0], ids[1])
			}
			found[i] = int(g.EdgeOf(arc))
		default:
			return nil, fmt.Errorf("the answer is no list of %s", p.Goal.Of)
		}
	}
	slices.Sort(found)
	return slices.Compact(found), nil
}

// named is the inverse of indices.
func (p *Problem) named(indices []int) any {
	g, items := p.Whole.Graph, make([]any, len(indices))
	for i, at := range slices.Sorted(slices.Values(indices)) {
		if p.Goal.Of == "nodes" {
			items[i] = g.IDs[at]
		} else {
			items[i] = []any{g.IDs[g.From[at]], g.IDs[g.To[at]]}
		}
	}
	return items
}

// tidy gives equal sets of nodes or edges the same form, so that order and repeats change no score.
func (p *Problem) tidy(answer any) (any, error) {
	if p.Goal.Of == "" || p.Goal.Kind != Choose || answer == nil {
		return answer, nil
	}
	indices, err := p.indices(answer)
	return p.named(indices), err
}

// size returns how many choices an answer makes: a list's length, or the sum of a map of counts.
// A single value has no size.
func size(answer any) (n float64, ok bool) {
	switch answer := answer.(type) {
	case []any:
		return float64(len(answer)), true
	case map[string]any:
		for _, leaf := range leaves(answer) {
			count, _ := leaf.(float64)
			n += math.Abs(count)
		}
		return n, true
	}
	return 0, answer == nil
}

// score scores a tidy answer, once.
func (p *Problem) score(answer any) outcome {
	key := jsonOf(answer)
	o, ok := p.scored[key]
	if !ok {
		o = p.evaluate(answer)
		p.scored[key] = o
	}
	return o
}

func (p *Problem) evaluate(answer any) outcome {
	q := p.Goal.Score
	exceeds := func(spent float64) bool { return p.Goal.Kind == Choose && spent > p.Budget*(1+1e-6) }
	switch n, sized := size(answer); {
	case sized && n == 0 && p.Goal.Kind == Choose:
		return outcome{err: errEmpty}
	case q.Spent == "" && exceeds(n):
		return outcome{err: overBudget{n, p.Budget}}
	case len(leaves(answer)) > 4*maxItems:
		return outcome{err: fmt.Errorf("the answer has more choices than any exercise takes: %d names and numbers in all", 4*maxItems)}
	}
	result, value, err := p.Ask(q, answer)
	if err != nil {
		return outcome{err: err}
	}
	if q.Spent != "" {
		spent, ok := numberAt(result, q.Spent)
		if !ok {
			return outcome{err: fmt.Errorf("the result of %s has no number at %q", q.Op, q.Spent)}
		} else if exceeds(spent) {
			return outcome{err: overBudget{spent, p.Budget}}
		}
	}
	score, ok := numberAt(value, "")
	if !ok {
		return outcome{err: fmt.Errorf("the result of %s has no number at %q", q.Op, q.Path)}
	}
	o := outcome{score: score}
	low, _ := numberAt(result, q.Interval+".0")
	if high, ok := numberAt(result, q.Interval+".1"); ok {
		o.interval = &[2]float64{low, high}
	}
	return o
}

// numberAt is [At] for a number. True counts as 1 and false as 0.
func numberAt(value any, path string) (float64, bool) {
	switch found, _ := At(value, path); found := found.(type) {
	case float64:
		return found, true
	case bool:
		if found {
			return 1, true
		}
		return 0, true
	}
	return 0, false
}

func (p *Problem) better(a, b float64) bool { return a != b && a < b == p.Goal.Lower }
