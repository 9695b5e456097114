package bounds

import (
	"testing"

	"cascadelab/engine/generate"
	"cascadelab/engine/spread"
)

func BenchmarkOf(b *testing.B) {
	g := generate.PreferentialAttachment(1000, 3, 1)
	for _, model := range []spread.Model{spread.LT, spread.IC} {
		net := spread.NewNetwork(g, model, spread.DegreeWeights(g)).Weakened(0.8)
		b.Run(string(model), func(b *testing.B) {
			for b.Loop() {
				Of(net, []int32{0, 100, 200})
			}
		})
	}
}
