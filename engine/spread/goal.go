package spread

// A Goal values a final set: the sum of its nodes' values, up to a cap. That is
// monotone and submodular, so it keeps whatever guarantee the model has. The zero
// Goal counts the nodes.
type Goal struct {
	Values []float64 // by node, none negative; nil means 1 each
	Cap    float64   // 0 means none
}

// Counts reports whether the goal is the plain number of nodes.
func (g Goal) Counts() bool { return g.Values == nil && g.Cap == 0 }

// Of returns the worth of a set of distinct nodes.
func (g Goal) Of(nodes []int32) float64 { return g.capped(g.sum(nodes)) }

func (g Goal) sum(nodes []int32) float64 {
	if g.Values == nil {
		return float64(len(nodes))
	}
	sum := 0.0
	for _, v := range nodes {
		sum += g.Values[v]
	}
	return sum
}

func (g Goal) capped(sum float64) float64 {
	if g.Cap > 0 {
		return min(sum, g.Cap)
	}
	return sum
}

// For returns the network with another goal.
func (net *Network) For(goal Goal) *Network {
	other := *net
	other.Goal = goal
	return &other
}
