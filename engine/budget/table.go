package budget

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"cascadelab/engine/graphio"
)

// The names that columns may have.
var (
	sourceNames   = []string{"source", "channel", "influencer", "from"}
	customerNames = []string{"customer", "target", "to"}
	chanceNames   = []string{"p", "probability", "prob", "chance", "weight", "nominal", "high", "hi"}
	scenarioNames = []string{"scenario", "case"}
	lowNames      = []string{"low", "lo", "lower", "p_low", "p_lo", "p_min", "min"}
	capNames      = []string{"cap", "capacity", "max units"}
	costNames     = []string{"cost", "price", "unit cost"}
)

// MinCost is the least that a unit may cost.
const MinCost = 1e-6

// A reader builds a market from the rows of a table.
type reader struct {
	table                            *graphio.Table
	source, customer, p, low, column int // column is that of the scenario
	terms                            terms

	sources, customers, scenarios names
	lists                         []*edgeList // one for each scenario
	edges                         int
	// Customers are numbered in batches, so that the cache misses of their look-ups overlap.
	waiting     []string
	waitingList []*edgeList
}

// ReadMarket reads a table with the columns source, customer and p, and optionally
// scenario, low, cap and cost. An edge that a scenario does not list has p = 0 there.
// It returns notes on what it guessed or skipped.
func ReadMarket(file graphio.File) (*Market, []string, error) {
	all := slices.Concat(sourceNames, customerNames, chanceNames, scenarioNames, lowNames, capNames, costNames)
	t, err := graphio.StreamTable(file, graphio.TableOptions{Names: all})
	if err != nil {
		return nil, nil, err
	}
	if t.Header == nil && t.Width() > 3 {
		return nil, nil, fmt.Errorf("%s has %d columns and no header; name them in a first row, such as source,customer,p,scenario", t.Name, t.Width())
	}
	columns, err := t.Columns(sourceNames, customerNames, chanceNames)
	if err != nil {
		return nil, nil, err
	}
	r := &reader{
		table: t, source: columns[0], customer: columns[1], p: columns[2],
		low: t.Column(lowNames...), column: t.Column(scenarioNames...), terms: newTerms(t),
	}
	optional := []int{r.low, r.column, r.terms.capColumn, r.terms.costColumn}
	for i, c := range columns {
		if slices.Contains(optional, c) {
			return nil, nil, fmt.Errorf("%s has no column named %s", t.Name, []string{"source", "customer", "p"}[i])
		}
	}
	for c, name := range t.Header {
		if !slices.Contains(columns, c) && !slices.Contains(optional, c) {
			t.Notes = append(t.Notes, fmt.Sprintf("The column %q was not used.", name))
		}
	}
	if err := t.Each(r.read); err != nil {
		return nil, nil, err
	}
	m, err := r.market()
	return m, t.Notes, err
}

func (r *reader) read(row graphio.Row) error {
	source, customer := row.Cell(r.source), row.Cell(r.customer)
	if source == "" || customer == "" {
		_, noSource := r.table.Text(row, r.source)
		_, noCustomer := r.table.Text(row, r.customer)
		return cmp.Or(noSource, noCustomer)
	}
	p, err := r.chance(row, r.p)
	if err != nil {
		return err
	}
	list, err := r.list(row)
	if err != nil {
		return err
	}
	s := r.sources.number(source)
	list.addFrom(s, p)
	if r.waiting, r.waitingList = append(r.waiting, customer), append(r.waitingList, list); len(r.waiting) == batch {
		r.flush()
	}
	if r.edges++; r.edges > MaxEdges {
		return r.table.Errorf(row, "there are more than %d edges, the most that can be read", MaxEdges)
	}
	if r.low >= 0 {
		low := p
		if !graphio.IsMissing(row.Cell(r.low)) {
			if low, err = r.chance(row, r.low); err != nil {
				return err
			}
		}
		if low > p {
			return r.table.Errorf(row, "low is %v, which is above p, %v", low, p)
		}
		list.low = append(list.low, low)
	}
	if r.terms.capColumn < 0 && r.terms.costColumn < 0 {
		return nil
	}
	return r.terms.read(row, s, source)
}

// flush gives the waiting edges their customers.
func (r *reader) flush() {
	r.customers.numberAll(r.waiting, func(i int, customer int32) {
		list := r.waitingList[i]
		list.customer = append(list.customer, customer)
	})
	r.waiting, r.waitingList = r.waiting[:0], r.waitingList[:0]
}

// fraction reads the usual form of a chance, "0." and up to 15 digits, several times
// faster than the general reader. The one division rounds correctly.
func fraction(text string) (p float64, ok bool) {
	if len(text) < 3 || len(text) > 17 || text[0] != '0' || text[1] != '.' {
		return 0, false
	}
	digits, scale := 0, 1
	for i := 2; i < len(text); i++ {
		if text[i]-'0' > 9 {
			return 0, false
		}
		digits, scale = 10*digits+int(text[i]-'0'), 10*scale
	}
	return float64(digits) / float64(scale), true
}

func (r *reader) chance(row graphio.Row, column int) (float64, error) {
	if p, ok := fraction(row.Cell(column)); ok {
		return p, nil
	}
	p, err := r.table.Number(row, column)
	if err == nil && (p < 0 || p > 1) {
		err = r.table.Errorf(row, "the probability %s from %q to %q is not between 0 and 1", row.Cell(column), row.Cell(r.source), row.Cell(r.customer))
	}
	return p, err
}

// list returns the edges of the row's scenario.
func (r *reader) list(row graphio.Row) (*edgeList, error) {
	name := row.Cell(r.column)
	if r.column >= 0 && name == "" {
		_, err := r.table.Text(row, r.column)
		return nil, err
	}
	i := int(r.scenarios.number(name))
	if i == len(r.lists) {
		if i == MaxScenarios {
			return nil, r.table.Errorf(row, "there are more than %d scenarios, the most that can be read", MaxScenarios)
		}
		list := &edgeList{}
		if i > 0 { // scenarios tend to be of one size
			list.reserve(len(r.lists[i-1].p))
		}
		r.lists = append(r.lists, list)
	}
	return r.lists[i], nil
}

func (r *reader) market() (*Market, error) {
	r.flush()
	m := newMarket(r.sources.list, r.customers.list)
	if err := checkSize(len(m.Sources), len(m.Customers), len(r.lists)); err != nil {
		return nil, fmt.Errorf("%s: %w", r.table.Name, err)
	}
	r.terms.apply(m)
	repeats := 0
	for i, list := range r.lists {
		sc := list.scenario(r.scenarios.list[i], len(m.Sources))
		n, clash := sc.dropRepeats(len(m.Customers))
		if clash != nil {
			return nil, r.clash(m.Sources[clash[0]], m.Customers[clash[1]], sc.Name)
		}
		if repeats += n; i > 0 && slices.Equal(sc.Customer, m.Scenarios[0].Customer) {
			sc.Customer = m.Scenarios[0].Customer
		}
		m.Scenarios, r.lists[i] = append(m.Scenarios, sc), nil
	}
	if repeats > 0 {
		r.table.Notes = append(r.table.Notes, fmt.Sprintf("Rows that repeat an earlier one were counted once (%d in all).", repeats))
	}
	return m, nil
}

// clash names the lines that give one edge different chances.
func (r *reader) clash(source, customer, scenario string) error {
	line, chances := 0, ""
	return cmp.Or(r.table.Each(func(row graphio.Row) error {
		if row.Cell(r.source) != source || row.Cell(r.customer) != customer || row.Cell(r.column) != scenario {
			return nil
		}
		if now := row.Cell(r.p) + " " + row.Cell(r.low); line == 0 {
			line, chances = row.Line, now
		} else if now != chances {
			return r.table.Errorf(row, "the edge from %q to %q has another probability on line %d; keep one, or tell them apart in a column named scenario", source, customer, line)
		}
		return nil
	}), errors.New("an edge has two probabilities"))
}

func checkSize(sources, customers, scenarios int) error {
	if (sources+customers)*scenarios > MaxCells {
		return fmt.Errorf("%d sources and %d customers in %d scenarios are too many: (sources + customers) × scenarios may be at most %d", sources, customers, scenarios, MaxCells)
	}
	return nil
}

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

// SourceIndex returns the number of each source by its name.
func (m *Market) SourceIndex() map[string]int {
	index := make(map[string]int, len(m.Sources))
	for source, name := range m.Sources {
		index[name] = source
	}
	return index
}

// Scenario returns the scenario with a name, preferably in the same letter case, or nil.
func (m *Market) Scenario(name string) *Scenario {
	var found *Scenario
	for _, sc := range m.Scenarios {
		if sc.Name == name || found == nil && strings.EqualFold(sc.Name, name) {
			found = sc
		}
	}
	return found
}
