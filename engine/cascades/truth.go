package cascades

import (
	"fmt"
	"strconv"

	"cascadelab/engine/graphio"
)

// An Arc is an edge of the network that is known to have carried the cascades.
type Arc struct {
	From, To string
	// Times and Rates, if not nil, give the arc's rate from each of some rising times on.
	Times, Rates []float64
}

// Active reports whether the arc has a positive rate at some time in [from, to). The
// first rate holds before the first time too.
func (a Arc) Active(from, to float64) bool {
	for i, rate := range a.Rates {
		if rate > 0 && (i == 0 || a.Times[i] < to) && (i+1 == len(a.Times) || a.Times[i+1] > from) {
			return true
		}
	}
	return a.Rates == nil
}

// ReadTruth reads a network in the format of NetInf ("from,to") or InfoPath
// ("from,to,time,rate,…") under a list of nodes, or any graph file. An undirected edge
// gives two arcs.
func ReadTruth(file graphio.File, opt graphio.Options) (arcs []Arc, notes []string, err error) {
	if text, err := graphio.Text(file); err == nil {
		// An edge list starts like a list of nodes, but has no empty line where that ends.
		if snap, ok := openSNAP(text); ok && len(cellsOf(snap.lines[snap.first-1], snap.separator)) == 0 {
			arcs, err := snap.arcs()
			return arcs, nil, inFile(file, err)
		}
	}
	g, err := graphio.Read(file, nil, opt)
	if err != nil {
		return nil, nil, err
	}
	for arc := range int32(g.Arcs()) {
		u, v := g.Ends(arc)
		arcs = append(arcs, Arc{From: g.IDs[u], To: g.IDs[v]})
	}
	return arcs, g.Origin.Notes, nil
}

// SNAPTruth writes arcs between the set's nodes as the network file that goes with [Set.SNAP].
func (s *Set) SNAPTruth(arcs []Arc) []byte {
	number := make(map[string]string, len(s.IDs))
	for v, id := range s.IDs {
		number[id] = strconv.Itoa(v)
	}
	out := s.appendNodes(nil)
	for _, a := range arcs {
		out = append(out, number[a.From]+","+number[a.To]...)
		for i, t := range a.Times {
			out = fmt.Appendf(out, ",%v,%v", t, a.Rates[i])
		}
		out = append(out, '\n')
	}
	return out
}
