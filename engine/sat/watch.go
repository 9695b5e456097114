package sat

import (
	"context"
	"slices"
)

// A Snapshot shows the messages after one sweep.
type Snapshot struct {
	Change    float64 `json:"change"`
	Strongest float64 `json:"strongest"`
	// For a small formula, each edge's message to its variable, and the [Biases].
	Messages []float32 `json:"messages,omitempty"`
	Biases   []float32 `json:"biases,omitempty"`
}

// Watch passes a method's messages on a tidy formula, and returns the random start and every sweep.
func Watch(ctx context.Context, f *Formula, opt Options) (sweeps []Snapshot, converged bool) {
	eta := RandomMessages(f, opt.Method, opt.Key.Stream())
	passing := NewPassing(f, opt.Method, opt.Rho, eta)
	for change := 1.0; ; change = passing.Sweep() {
		s := Snapshot{Change: change}
		if len(eta) > 0 {
			s.Strongest = slices.Max(eta)
		}
		if f.Drawable() {
			s.Messages, s.Biases = make([]float32, len(eta)), Biases(f, passing)
			for e, x := range eta {
				s.Messages[e] = float32(x)
			}
		}
		if sweeps = append(sweeps, s); change < Tolerance || len(sweeps) > opt.Sweeps || ctx.Err() != nil {
			return sweeps, change < Tolerance
		}
	}
}
