package mrf

import (
	"context"
	"errors"
	"slices"
)

// A Sway tells what holding some variables in their last state does to all the others.
type Sway struct {
	// Exact is false if the model is too large, so that belief propagation stands in.
	Exact bool
	// Cost is the number of table entries that one answer visits.
	Cost int

	model   *Model
	cliques [][]int32
}

// Limits on the work for one answer.
const (
	swayEntries = 1 << 20
	swayRounds  = 50
)

// NewSway plans the elimination once, since holding a variable changes no scope.
func NewSway(m *Model) Sway {
	cliques, entries := m.plan(swayEntries)
	if cliques == nil {
		entries = m.Variables()
		for _, f := range m.Factors {
			entries += swayRounds * len(f.Log)
		}
	}
	return Sway{cliques != nil, entries + 10*m.Variables(), m, cliques}
}

// Chances returns each variable's chance of its last state while the given ones are held in theirs.
func (s Sway) Chances(ctx context.Context, held []int32) ([]float64, error) {
	m := *s.model
	m.Unary = slices.Clone(m.Unary)
	for _, v := range held {
		m.Unary[v] = slices.Clone(m.Unary[v])
		m.Observe(v, m.States(v)-1)
	}
	marginals, err := s.marginals(ctx, &m)
	if errors.Is(err, ErrImpossible) && len(held) > 0 {
		err = errors.New("the model does not allow all of those variables to be in their last state")
	}
	chances := make([]float64, len(marginals))
	for v, law := range marginals {
		chances[v] = law[len(law)-1]
	}
	return chances, err
}

func (s Sway) marginals(ctx context.Context, m *Model) ([][]float64, error) {
	if s.Exact {
		solution, err := m.solve(ctx, s.cliques)
		if err != nil {
			return nil, err
		}
		return solution.Marginals(), nil
	}
	p := NewPropagation(m, 0.25)
	if err := p.Run(ctx, swayRounds, nil); err != nil {
		return nil, err
	}
	return p.Beliefs()
}
