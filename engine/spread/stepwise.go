package spread

import "errors"

// Outbreak plays one run from a single source. It returns the nodes reached, in order of
// round and valid until the next call, and how many of them each round reached. Unlike
// [Cascade.Trace], it takes time only for the part of the network that the run touches.
func (c *Cascade) Outbreak(run int, source int32) (nodes []int32, perRound []int) {
	var totals Totals
	c.Begin(run)
	c.Seed(source)
	c.playRounds(&totals)
	return c.order, totals.Rounds
}

// AsThresholds returns the network as a general threshold model with the same law of the
// final set: f_v(X) is chance(v, the sum of push over the arcs from X to v). Do not
// change push.
func (net *Network) AsThresholds() (push []float64, chance func(v int32, pressure float64) float64, err error) {
	if net.Model == SIR {
		return nil, nil, errors.New("sir is no threshold model: a long illness favours all of a node's neighbours at once, so their thresholds would not be independent")
	}
	l := net.law()
	return l.push, func(v int32, pressure float64) float64 { return net.chance(l, v, pressure) }, nil
}
