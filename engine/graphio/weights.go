package graphio

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"cascadelab/engine/graph"
)

// weightNames are the bare names that mean a weight, the surest first.
var weightNames = []string{
	"weight", "weights", "edgeweight", "probability", "prob", "p", "w", "wt", "value", "strength",
	"count", "amount", "frequency", "freq", "gewicht", "poids", "peso",
}

// edgeData finds the weights among the named values of edges. Until the graph is
// finished, the records' weights may be too few, and NaN where one is missing.
type edgeData struct {
	weightRank int // how sure the name in use is; 0 if there is none
	weightName string
	edgeNames  []string // those with numbers
	ranks      map[string]int
}

// wantsWeights reports whether a file's own weights are to be read.
func (b *builder) wantsWeights() bool {
	return b.opt.WeightColumn != noWeights && b.opt.WeightColumn != repeatWeights
}

// weigh sets the weight of the last record.
func (b *builder) weigh(w float64, line int) error {
	if math.Abs(w) > graph.MaxMagnitude {
		return errorAt(line, "the weight %g is past %g, the most that can be read", w, graph.MaxMagnitude)
	}
	last := len(b.records.From) - 1
	b.records.Weight = padded(b.records.Weight, last+1)
	b.records.Weight[last] = w
	return nil
}

// rankOf tells how surely a name means the weight, from 0 for not at all.
func (b *builder) rankOf(name string) int {
	rank, known := b.ranks[name]
	if known {
		return rank
	}
	if b.opt.WeightColumn != "" {
		if b.wantsWeights() && strings.EqualFold(name, b.opt.WeightColumn) {
			rank = len(weightNames)
		}
	} else if at := slices.Index(weightNames, bare(name)); at >= 0 {
		rank = len(weightNames) - at
	}
	if b.ranks == nil {
		b.ranks = map[string]int{}
	}
	b.ranks[name] = rank
	return rank
}

// edgeValue takes a named value of the last record.
func (b *builder) edgeValue(name, text string, line int) error {
	text = strings.TrimSpace(text)
	x, numeric := plainNumber(text)
	rank := b.rankOf(name)
	if !numeric && rank > 0 {
		if point, comma := readings(text); math.IsNaN(point) && !math.IsNaN(comma) {
			x, numeric = comma, true // written under a locale with a decimal comma
		}
	}
	switch {
	case !numeric && text != "" && rank > 0 && (rank == len(weightNames) || rank == b.weightRank):
		return errorAt(line, "the %s %s is not a number", shorten(name), quote(text))
	case !numeric:
		return nil
	}
	if len(b.edgeNames) < MaxAttributes && !slices.Contains(b.edgeNames, name) {
		b.edgeNames = append(b.edgeNames, name)
	}
	if rank == 0 || rank < b.weightRank {
		return nil
	}
	if rank > b.weightRank {
		b.weightRank, b.weightName, b.records.Weight = rank, name, b.records.Weight[:0]
	}
	return b.weigh(x, line)
}

// finishWeights gives every record a weight, or none of them.
func (b *builder) finishWeights() error {
	r := &b.records
	if b.Rows == nil {
		b.Columns = b.edgeNames
	}
	switch {
	case b.opt.WeightColumn == repeatWeights && len(r.From) > 0:
		r.Weight, b.Chosen.WeightColumn = slices.Repeat([]float64{1}, len(r.From)), repeatWeights
		return nil
	case len(r.Weight) == 0 && b.opt.WeightColumn != "" && b.wantsWeights() && len(r.From) > 0:
		return fmt.Errorf("no edge has a number named %s; set weightColumn to %s", quote(b.opt.WeightColumn), strings.Join(append(slices.Clip(b.edgeNames), noWeights), " or "))
	case len(r.Weight) == 0:
		r.Weight, b.Chosen.WeightColumn = nil, noWeights
		var unused examples
		for _, name := range b.edgeNames {
			unused.addName(name)
		}
		if unused.count > 0 && b.opt.WeightColumn == "" {
			b.note("The edges were read without weights. To weigh them by %s, set weightColumn.", unused)
		}
		return nil
	}
	if b.weightName != "" {
		b.Chosen.WeightColumn = b.weightName
		if b.weightRank < len(weightNames) {
			b.note("The weights are the edges' %s.", quote(b.weightName))
		}
	}
	r.Weight = padded(r.Weight, len(r.From))
	missing, negative := 0, 0
	for i, w := range r.Weight {
		if math.IsNaN(w) {
			r.Weight[i] = 1
			missing++
		} else if w < 0 {
			negative++
		}
	}
	if missing > 0 {
		b.note("Gave the weight 1 to %s with none.", count(missing, "edge"))
	}
	if negative > 0 {
		b.doubt("Found %s, which no rule turns into a probability.", count(negative, "negative weight"))
	}
	return nil
}
