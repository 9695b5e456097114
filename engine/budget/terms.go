package budget

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"cascadelab/engine/graphio"
)

// MinCost is the least that a unit may cost.
const MinCost = 1e-6

// terms collects the caps and costs that a table gives its sources.
type terms struct {
	table                 *graphio.Table
	capColumn, costColumn int
	caps, costs           map[int32]float64
}

func newTerms(t *graphio.Table) terms {
	return terms{t, t.Column(capNames...), t.Column(costNames...), map[int32]float64{}, map[int32]float64{}}
}

func (t *terms) read(row graphio.Row, source int32, name string) error {
	one := func(what string, column int, values map[int32]float64, valid func(float64) bool, rule string) error {
		if column < 0 || graphio.IsMissing(row.Cell(column)) {
			return nil
		}
		x, err := t.table.Number(row, column)
		switch earlier, known := values[source]; {
		case err != nil:
			return err
		case !valid(x):
			return t.table.Errorf(row, "the %s of %q is %v, but must be %s", what, name, x, rule)
		case known && earlier != x:
			return t.table.Errorf(row, "the %s of %q is %v here and %v further up", what, name, x, earlier)
		case !known:
			values[source] = x
		}
		return nil
	}
	return cmp.Or(
		one("cap", t.capColumn, t.caps, func(x float64) bool { return x >= 0 && x == math.Trunc(x) }, "a whole number, 0 or more"),
		one("cost", t.costColumn, t.costs, func(x float64) bool { return x >= MinCost && x <= 1e15 }, "from 0.000001 to 10^15"),
	)
}

func (t *terms) apply(m *Market) {
	for source, units := range t.caps {
		m.Cap[source] = int(min(units, MaxUnits))
	}
	for source, cost := range t.costs {
		m.Cost[source] = cost
	}
}

// WithTerms returns the market with the caps and costs of a table that has the column
// source, and cap or cost or both.
func (m *Market) WithTerms(file graphio.File) (*Market, []string, error) {
	t, err := graphio.ReadTable(file, graphio.TableOptions{Names: slices.Concat(sourceNames, capNames, costNames)})
	if err != nil {
		return nil, nil, err
	}
	terms, column := newTerms(t), t.Column(slices.Concat(sourceNames, []string{"id", "name"})...)
	if column < 0 || terms.capColumn < 0 && terms.costColumn < 0 {
		return nil, nil, fmt.Errorf("%s needs a header that names the column source, and cap or cost or both", t.Name)
	}
	index := m.SourceIndex()
	for _, row := range t.Rows {
		source, ok := index[row.Cell(column)]
		if !ok {
			return nil, nil, t.Errorf(row, "there is no source %q", row.Cell(column))
		}
		if err := terms.read(row, int32(source), m.Sources[source]); err != nil {
			return nil, nil, err
		}
	}
	other := *m
	other.Cap, other.Cost = slices.Clone(m.Cap), slices.Clone(m.Cost)
	terms.apply(&other)
	return &other, t.Notes, nil
}

// WithCap returns the market in which no source takes more than the given units.
func (m *Market) WithCap(units int) *Market {
	other := *m
	other.Cap = make([]int, len(m.Cap))
	for source, own := range m.Cap {
		other.Cap[source] = min(own, units)
	}
	return &other
}
