package pathways

import (
	"context"
	"maps"
	"slices"
)

// levels returns the lightest forest of levels 1 to k.
func (p *Problem) levels(ctx context.Context, k int) Forest {
	parent := p.level1(ctx)
	best := p.expandPaths(parent)
	children := childrenOf(parent)
	for level, nodes := 2, children[none]; level <= k && len(nodes) > 0; level++ {
		for _, r := range nodes {
			if len(children[r]) > 1 && ctx.Err() == nil {
				p.addHubs(r, children[r], parent)
			}
		}
		if forest := p.expandPaths(parent); p.Weight(forest) < p.Weight(best)-Tolerance {
			best = forest
		}
		children = childrenOf(parent)
		var below []int32
		for _, r := range nodes {
			below = append(below, children[r]...)
		}
		nodes = below
	}
	return best
}

// level1 roots a tree at the uncovered mark that reaches most uncovered marks, until all
// are covered. Ties go to the lighter paths, and then to the lower node.
func (p *Problem) level1(ctx context.Context) (parent map[int32]int32) {
	m := len(p.marks)
	out, in := make([][]weighted, m), make([][]weighted, m)
	count, sum, covered := make([]int, m), make([]float64, m), make([]bool, m)
	for _, a := range p.closure(ctx) {
		out[a.from], in[a.to] = append(out[a.from], a), append(in[a.to], a)
		count[a.from], sum[a.from] = count[a.from]+1, sum[a.from]+a.weight
	}
	parent = map[int32]int32{}
	cover := func(i, under int32) {
		covered[i], parent[p.marks[i]] = true, under
		for _, a := range in[i] {
			count[a.from], sum[a.from] = count[a.from]-1, sum[a.from]-a.weight
		}
	}
	for len(parent) < m {
		root := int32(none)
		for i := range int32(m) {
			if !covered[i] && (root == none || count[i] > count[root] || count[i] == count[root] && sum[i] < sum[root]-Tolerance) {
				root = i
			}
		}
		cover(root, none)
		for _, a := range out[root] {
			if !covered[a.to] {
				cover(a.to, p.marks[root])
			}
		}
	}
	return parent
}

// addHubs puts hubs between r and its children, for as long as one saves weight. A hub v
// is a free child or a node outside the forest. It saves δ(r,x) − δ(v,x) on every free
// child x that it brings nearer, and costs δ(r,v) unless it is a child already.
func (p *Problem) addHubs(r int32, children []int32, parent map[int32]int32) {
	fromRoot := map[int32]float64{}
	for _, v := range p.search.from(r, p.start+2*Tolerance, forwards) {
		fromRoot[v] = p.search.dist[v]
	}
	type gain struct {
		child  int32
		amount float64
	}
	gains, free := map[int32][]gain{}, map[int32]bool{}
	for _, x := range children {
		free[x] = true
		for _, v := range p.search.from(x, fromRoot[x], backwards) {
			if _, near := fromRoot[v]; near && v != x {
				gains[v] = append(gains[v], gain{x, fromRoot[x] - p.search.dist[v]})
			}
		}
	}
	for hubs := slices.Sorted(maps.Keys(gains)); ; {
		hub, most := int32(none), 0.0
		// Savings only fall, so a hub that saves nothing is dropped for good.
		hubs = slices.DeleteFunc(hubs, func(v int32) bool {
			saving := 0.0
			if _, inForest := parent[v]; !inForest {
				saving = -fromRoot[v]
			} else if !free[v] {
				return true
			}
			for _, g := range gains[v] {
				if free[g.child] {
					saving += g.amount
				}
			}
			if saving > most+Tolerance {
				hub, most = v, saving
			}
			return saving <= Tolerance
		})
		if hub == none {
			return
		}
		parent[hub], free[hub] = r, false
		for _, g := range gains[hub] {
			if free[g.child] {
				parent[g.child], free[g.child] = hub, false
			}
		}
	}
}
