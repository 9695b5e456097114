package spread

import (
	"math"

	"cascadelab/engine/numeric"
)

// The models beyond [IC] and [LT]. Their parameters are in a [Rule]. Below, s is the
// sum of the weights from a node's active in-neighbours, or 1 if that is less.
const (
	// Triggering: a node picks Listens in-neighbours, each time u with chance w(u)
	// and nobody with the chance left over, and follows the first of them to be active.
	Triggering Model = "triggering"
	// GeneralThreshold: a node draws a threshold uniformly from (0, 1], and becomes
	// active once f(s) reaches it, where f is the Activation.
	GeneralThreshold Model = "threshold"
	// GeneralCascade: a newly active u tries each arc once. After the tries of the
	// set X have failed, it succeeds with chance (f(X+u) - f(X)) / (1 - f(X)). This is
	// GeneralThreshold told in coins, and both are played from the same draws.
	GeneralCascade Model = "cascade"
	// Decreasing is a cascade in which the first try at a node succeeds with its
	// arc's weight, and every failure makes later tries less likely to (Kempe,
	// Kleinberg and Tardos 2005). With c the Fatigue, all the tries of X fail with
	// chance (1 + Σ ((1-w)^-c - 1))^(-1/c), whatever their order. As c → 0 this is IC.
	Decreasing Model = "decreasing"
	// Granovetter: a node joins once a given number of in-neighbours are active. On
	// a complete graph this is the crowd of Granovetter 1978.
	Granovetter Model = "granovetter"
	// Watts: a node joins once a given share of its in-neighbours are active (Watts
	// 2002). One with no in-neighbours never does.
	Watts Model = "watts"
	// Morris is the rule of Watts, read as best response in a coordination game
	// (Morris 2000).
	Morris Model = "morris"
	// SIR: in each round an infectious node tries all its arcs, and then recovers
	// with chance Recovery. Active means ever infected. With Recovery 1 it is IC.
	SIR Model = "sir"
)

// Fixed reports whether the model has given thresholds, and so no luck. Such a model
// counts the arcs of positive weight, and ignores how large their weights are.
func (m Model) Fixed() bool { return m == Granovetter || m == Watts || m == Morris }

// Basic reports whether the model is IC or LT, which have samplers of their own.
func (m Model) Basic() bool { return m == IC || m == LT }

// LiveArcs reports whether the final set is what the seeds reach along a random set
// of arcs. Then the spread is submodular even on a fixed sample of runs.
func (m Model) LiveArcs() bool { return m.Basic() || m == Triggering || m == SIR }

// Activated reports whether the model uses the rule's Activation.
func (m Model) Activated() bool { return m == GeneralThreshold || m == GeneralCascade }

// WeighedAs returns the basic model whose weights are valid for m.
func (m Model) WeighedAs() Model {
	if m == LT || m == Triggering {
		return LT
	}
	return IC
}

// An Activation turns the weight s from active in-neighbours into a chance.
type Activation string

// The activation functions.
const (
	Concave Activation = "concave" // √s
	Capped  Activation = "capped"  // s / Saturation, at most 1
	Convex  Activation = "convex"  // s², which is not submodular
)

// A Rule holds the parameters of the models. Each reads only its own.
type Rule struct {
	Activation Activation
	Saturation float64   // in (0, 1]
	Fatigue    float64   // positive
	Listens    int       // at least 1
	Recovery   float64   // in (0, 1]
	Thresholds []float64 // by node: a number under Granovetter, else a share
}

// Under returns the network with another model. The weights must be valid for it.
func (net *Network) Under(model Model, rule Rule) *Network {
	other := net.reweighed(model, net.Weight)
	other.Rule = rule
	return other
}

// Weakened returns the network with every weight multiplied by a factor in [0, 1].
func (net *Network) Weakened(factor float64) *Network {
	weight := make([]float64, len(net.Weight))
	for arc, w := range net.Weight {
		weight[arc] = w * factor
	}
	return net.reweighed(net.Model, weight)
}

func (net *Network) reweighed(model Model, weight []float64) *Network {
	other := NewNetwork(net.Graph, model, weight)
	other.Rule, other.Goal = net.Rule, net.Goal
	copy(other.Immune, net.Immune)
	return other
}

// Submodular reports whether the model makes the spread submodular on every graph
// (Mossel and Roch 2007, "On the submodularity of influence in social networks").
func (net *Network) Submodular() bool {
	return !net.Model.Fixed() && (!net.Model.Activated() || net.Rule.Activation != Convex)
}

// A law is a model in the one form that all but SIR share: each arc from an active
// node adds its push to the pressure on its head, and the head is active with a
// chance that depends on the pressure alone.
type law struct {
	push  []float64 // by arc; under SIR, the hazard of one try
	start []float64 // by arc, under Triggering: where its part of the head's draws begins
	need  []float64 // by node, under fixed thresholds: active in-neighbours needed
	eager []int32   // the nodes that need none
}

// generalLaw returns the law, or nil if the model is basic and is played without one.
func (net *Network) generalLaw() *law {
	if net.Model.Basic() {
		return nil
	}
	return net.law()
}

func (net *Network) compile() *law {
	l := &law{push: net.Weight}
	pushes := func(of func(w float64) float64) {
		l.push = make([]float64, len(net.Weight))
		for arc, w := range net.Weight {
			l.push[arc] = of(w)
		}
	}
	switch m := net.Model; {
	case m == IC, m == SIR:
		pushes(func(w float64) float64 { return -math.Log1p(-w) })
	case m == Decreasing:
		pushes(func(w float64) float64 { return math.Expm1(-net.Rule.Fatigue * math.Log1p(-w)) })
	case m == Triggering:
		l.start = make([]float64, len(net.Weight))
		for v := range int32(net.Graph.Nodes()) {
			_, arcs := net.Graph.In().Of(v)
			for i := 1; i < len(arcs); i++ {
				l.start[arcs[i]] = l.start[arcs[i-1]] + net.Weight[arcs[i-1]]
			}
		}
	case m.Fixed():
		pushes(math.Ceil)
		l.need = make([]float64, net.Graph.Nodes())
		for v := range int32(len(l.need)) {
			if l.need[v] = net.Needs(v); l.need[v] == 0 && !net.Immune[v] {
				l.eager = append(l.eager, v)
			}
		}
	}
	return l
}

// Needs returns how many active in-neighbours v needs under fixed thresholds.
// Immunized neighbours and cut edges still count in the whole that a share is of.
func (net *Network) Needs(v int32) float64 {
	t := net.Rule.Thresholds[v]
	if net.Model != Granovetter {
		degree := net.Graph.In().Degree(v)
		if degree == 0 {
			return 1
		}
		t *= float64(degree)
	}
	return max(0, math.Ceil(t-slack))
}

// chance returns the chance that v is active under the given pressure: the f_v of
// the general threshold model.
func (net *Network) chance(l *law, v int32, pressure float64) float64 {
	s, rule := min(pressure, 1), &net.Rule
	switch net.Model {
	case IC, SIR:
		return -math.Expm1(-pressure)
	case Decreasing:
		if rule.Fatigue == 1 {
			return 1 - 1/(1+pressure) // the same, and much faster
		}
		return -math.Expm1(-math.Log1p(pressure) / rule.Fatigue)
	case Triggering:
		return 1 - numeric.Pow(1-s, float64(rule.Listens))
	case Granovetter, Watts, Morris:
		if pressure >= l.need[v] {
			return 1
		}
		return 0
	case GeneralThreshold, GeneralCascade:
		switch rule.Activation {
		case Concave:
			return math.Sqrt(s)
		case Capped:
			return min(1, s/rule.Saturation)
		case Convex:
			return s * s
		}
	}
	return s
}

// escape returns the chance, under SIR, that all of one node's tries fail, if those
// of one round have the given total hazard: γx / (1 - (1-γ)x) with x = e^-hazard.
func (net *Network) escape(hazard float64) float64 {
	caught, gamma := -math.Expm1(-hazard), net.Rule.Recovery
	escaped := float64(gamma * (1 - caught))
	return escaped / (escaped + caught)
}

// tryChance converts thresholds to coins: it is the chance that a uniform threshold
// known to lie above before is at most after.
func tryChance(before, after float64) float64 {
	if before >= 1-slack {
		return 1
	}
	return (after - before) / (1 - before)
}

// Conversion lets the in-neighbours of v become active one by one, in the graph's
// order. For each it returns the chance that v is active by then, which is the
// activation function, and the chance that its own try succeeds after all earlier
// ones have failed. It stops once v is sure to be active.
func (net *Network) Conversion(v int32) (from []int32, active, try []float64) {
	l := net.law()
	pressure, before := 0.0, net.chance(l, v, 0)
	tails, arcs := net.Graph.In().Of(v)
	for i, arc := range arcs {
		if net.Weight[arc] == 0 || before >= 1-slack {
			continue
		}
		pressure += l.push[arc]
		after := net.chance(l, v, pressure)
		if net.Model == SIR {
			after = 1 - float64((1-before)*net.escape(l.push[arc]))
		}
		from, active, try = append(from, tails[i]), append(active, after), append(try, tryChance(before, after))
		before = after
	}
	return from, active, try
}

// Alone returns, by arc, the chance that its tail would activate its head unaided.
// Under a model with live arcs, it is the chance that the arc is live. Do not change it.
func (net *Network) Alone() []float64 {
	if net.Model.Basic() || net.Model == Decreasing {
		return net.Weight
	}
	l, alone := net.law(), make([]float64, len(net.Weight))
	for arc, push := range l.push {
		if net.Model == SIR {
			alone[arc] = 1 - net.escape(push)
		} else if push > 0 {
			_, v := net.Graph.Ends(int32(arc))
			alone[arc] = net.chance(l, v, push)
		}
	}
	return alone
}
