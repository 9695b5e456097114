package graphtest

import (
	"context"

	"cascadelab/engine/graph"
	"cascadelab/engine/numeric"
	"cascadelab/engine/parallel"
)

// A Calibration tells how often a test rejects when the infection spreads at one rate.
type Calibration struct {
	Beta        float64          `json:"beta"`
	FalseAlarms numeric.Estimate `json:"falseAlarms"` // on the null graph
	Power       numeric.Estimate `json:"power"`       // on the alternative
	// ShuffleAlarms are the false alarms that plain shuffling would raise, valid or not.
	ShuffleAlarms numeric.Estimate `json:"shuffleAlarms"`
}

// Calibrate spreads trials infections on each graph at each rate, and judges them all
// against one law of the given method, and one from shuffling.
func (d *Design) Calibrate(ctx context.Context, method Method, alpha float64, rates []float64, trials int, progress parallel.Progress) ([]Calibration, error) {
	law, err := d.Law(ctx, method, progress.Part(0, 0.6))
	shuffled := law
	if err == nil && method == Simulation {
		shuffled, err = d.Law(ctx, d.Shuffling(), nil)
	}
	if err != nil {
		return nil, err
	}
	rejects := func(l *Law) func([]int) numeric.Estimate {
		critical, possible := l.Critical(alpha)
		return func(values []int) numeric.Estimate {
			hits := 0
			for _, value := range values {
				if possible && d.Statistic.AsExtreme(value, critical) {
					hits++
				}
			}
			return numeric.Proportion(hits, trials)
		}
	}
	test, shuffle, fixed := rejects(law), rejects(shuffled), d.fixed()
	rows := make([]Calibration, len(rates))
	progress.Part(0.6, 1).Each(ctx, len(rates), func(_, i int) {
		measure := d.Statistic.meter(d.Alternative)
		spreadOn := func(g *graph.Graph, purpose string) []int {
			s, random, values := newSpreader(g), d.Key.For(purpose).At(i).Stream(), make([]int, trials)
			for t := 0; t < trials && ctx.Err() == nil; t++ {
				values[t] = measure(s.run(rates[i], d.Infected, d.Censored, fixed, random))
			}
			return values
		}
		null := spreadOn(d.Null, "null")
		rows[i] = Calibration{rates[i], test(null), test(spreadOn(d.Alternative, "alternative")), shuffle(null)}
	})
	return rows, ctx.Err()
}
