package exercise

import (
	"errors"
	"maps"
	"math"
	"slices"
	"strings"
)

// PassMark is the mark from which an exercise counts as solved.
const PassMark = 98

// A Result is how one answer did.
type Result struct {
	// Mark is from 0 to 100.
	Mark     float64     `json:"mark"`
	Solved   bool        `json:"solved"`
	Score    *float64    `json:"score,omitempty"`
	Interval *[2]float64 `json:"interval,omitempty"`
	// Fault, if set, says why the answer was given 0 without a score.
	Fault      string `json:"fault,omitempty"`
	OverBudget bool   `json:"overBudget,omitempty"`
	// Answer is the answer as it was understood, and Text the same in words.
	Answer any    `json:"answer"`
	Text   string `json:"text"`
}

// Judge scores an answer against the stored reference. A bad answer is a result with a
// fault: the only error is [ErrStopped].
func (p *Problem) Judge(answer any) (Result, error) {
	var r Result
	var err error
	if r.Answer, err = p.tidy(answer); err != nil {
		r.Answer = nil
	} else {
		r.Text, err = p.Describe(r.Answer), p.grade(&r)
	}
	if errors.Is(err, ErrStopped) {
		return r, err
	}
	if err != nil {
		r.Fault, r.OverBudget = err.Error(), errors.As(err, &overBudget{})
	}
	r.Solved = r.Mark >= PassMark
	return r, nil
}

func (p *Problem) grade(r *Result) error {
	reference, right := p.References[p.Variant], false
	switch {
	case r.Answer == nil:
		return errors.New("there is no answer")
	case p.Goal.Kind == Number:
		x, ok := r.Answer.(float64)
		if !ok {
			return errors.New("the answer is no number")
		}
		truth, _ := numberAt(reference.Answer, "")
		right = math.Abs(x-truth) <= p.Budget+float64(1e-9*math.Abs(truth))
	case p.Goal.Kind == Option && p.Goal.option(r.Answer) < 0:
		return errors.New("the answer is none of the options")
	case reference.Score == nil || p.Goal.Score == nil:
		right = jsonOf(r.Answer) == jsonOf(reference.Answer)
	default:
		o := p.score(r.Answer)
		if o.err != nil {
			return o.err
		}
		r.Score, r.Interval = &o.score, o.interval
		if right = !p.better(*reference.Score, o.score); !right && p.Goal.Kind == Choose {
			r.Mark = share(o.score, *reference.Score)
		}
	}
	if right {
		r.Mark = 100
	}
	return nil
}

// share is the mark of a score that is worse than the reference: the smaller of the two as
// a percentage of the larger, rounded down to a tenth. Scores of opposite signs earn nothing.
func share(score, reference float64) float64 {
	if score*reference <= 0 {
		return 0
	}
	return math.Floor(1000*min(score/reference, reference/score)) / 10
}

func (g *Goal) option(answer any) int {
	text := jsonOf(answer)
	return slices.IndexFunc(g.Options, func(o Candidate) bool { return jsonOf(o.Value) == text })
}

// A Choice is one part of an answer.
type Choice struct {
	Label string `json:"label"`
	// Nodes are the ids of the nodes that it names in the scenario's network.
	Nodes []string `json:"nodes"`

	names string // the label without any amount
}

// choices takes an answer apart.
func (p *Problem) choices(answer any) (all []Choice) {
	if i := p.Goal.option(answer); i >= 0 {
		return []Choice{{Label: p.Goal.Options[i].Label, Nodes: []string{}}}
	}
	switch answer := answer.(type) {
	case nil:
	case []any:
		for _, item := range answer {
			all = append(all, p.choice(item))
		}
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(answer)) {
			all = append(all, p.choice([]any{name, answer[name]}))
		}
	default:
		all = []Choice{p.choice(answer)}
	}
	return all
}

func (p *Problem) choice(item any) Choice {
	g, c := p.Whole.Graph, Choice{Nodes: []string{}}
	onNetwork := p.Goal.Of != "" || p.Goal.Sent != nil
	var names, amounts []string
	for _, leaf := range leaves(item) {
		name, isText := leaf.(string)
		if !isText {
			amounts = append(amounts, textOf(leaf))
			continue
		}
		if v, ok := g.Find(name); ok && onNetwork {
			name, c.Nodes = g.Name(v), append(c.Nodes, g.IDs[v])
		}
		names = append(names, name)
	}
	if c.Label = strings.Join(amounts, " "); names != nil && amounts != nil {
		c.Label = " (" + c.Label + ")"
	}
	c.names = strings.Join(names, "–")
	c.Label = c.names + c.Label
	return c
}

// Describe returns an answer in words.
func (p *Problem) Describe(answer any) string {
	var labels []string
	for _, c := range p.choices(answer) {
		labels = append(labels, c.Label)
	}
	return strings.Join(labels, ", ")
}
