package exemplars

import (
	"context"

	"cascadelab/engine/parallel"
	"cascadelab/engine/rng"
	"cascadelab/engine/submodular"
)

// A Cluster is a cloud shared out among machines, for GreeDi.
type Cluster struct {
	Points  *Points
	Phantom Phantom
	K       int
	// Parts holds each machine's points; none is empty.
	Parts [][]int32
	// OwnOnly makes a machine measure the loss on its own points alone. It then needs no
	// others, but GreeDi's guarantee is lost.
	OwnOnly bool
}

// Share deals the points out to machines: "random", by "region" (strips from left to
// right), or in their own "order".
func (p *Points) Share(split string, machines int, key rng.Key) [][]int32 {
	order := p.All()
	switch split {
	case "random":
		rng.Shuffle(key.Stream(), order)
	case "region":
		order = p.LeftToRight()
	}
	return submodular.Split(order, machines)
}

// Pick is the first round on one machine, which shares nothing with the others.
func (c *Cluster) Pick(ctx context.Context, machine int, progress parallel.Progress) submodular.Result {
	clients := c.Parts[machine]
	if !c.OwnOnly {
		clients = c.Points.All()
	}
	return submodular.Lazy(ctx, NewOracle(c.Points, c.Phantom, clients), submodular.Problem{K: c.K, Among: c.Parts[machine], Progress: progress})
}

// PickAll runs the first round on all machines, on as many goroutines as there are cores.
func (c *Cluster) PickAll(ctx context.Context, progress parallel.Progress) []submodular.Result {
	results := make([]submodular.Result, len(c.Parts))
	progress.Each(ctx, len(results), func(_, machine int) { results[machine] = c.Pick(ctx, machine, nil) })
	return results
}
