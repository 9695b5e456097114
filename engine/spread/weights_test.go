package spread

import (
	"slices"
	"strings"
	"testing"

	"cascadelab/engine/generate"
)

func TestFileWeights(t *testing.T) {
	g := arcs(3, IC, 0, 2, 1, 1, 2, 4, 0, 1, 2).Graph
	for _, c := range []struct {
		model Model
		scale Scale
		want  []float64
	}{
		{IC, Auto, []float64{.25, 1, .5}},
		{LT, Auto, []float64{.2, .8, .5}},
		{IC, Share, []float64{.2, .8, 1}},
		{IC, PerTry, []float64{.5, .9375, .75}},
	} {
		got, notes, err := FileWeights(g, c.model, c.scale, 0.5)
		if err != nil || len(notes) == 0 || !slices.Equal(got, c.want) {
			t.Errorf("%s, %s: %v, %v, %v; want %v and a note", c.model, c.scale, got, notes, err, c.want)
		}
	}
	if _, _, err := FileWeights(g, IC, None, 0); err == nil || !strings.Contains(err.Error(), `from "1" to "2"`) {
		t.Errorf("error %v does not name the edge", err)
	}
}

func TestUniformWeightsRespectLinearThreshold(t *testing.T) {
	g := generate.Star(5)
	if _, err := UniformWeights(g, LT, 0.3); err == nil || !strings.Contains(err.Error(), "at most 0.25") {
		t.Errorf("error %v does not give the limit", err)
	}
	if _, err := UniformWeights(g, LT, 0.25); err != nil {
		t.Error(err)
	}
}
