package budget

import (
	"cmp"
	"errors"
	"fmt"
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

// A reader builds a market from the rows of a table.
type reader struct {
	table                            *graphio.Table
	source, customer, p, low, column int // column is that of the scenario
	terms                            terms

	sources, customers, scenarios names
	lists                         []*edgeList // one for each scenario
	spellings                     names       // of scenarios
	spelled                       []*edgeList // one for each spelling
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
	spelling := int(r.spellings.number(name))
	if spelling < len(r.spelled) {
		return r.spelled[spelling], nil
	}
	i := int(r.scenarios.number(folded(name)))
	switch {
	case spelling == MaxScenarios:
		return nil, r.table.Errorf(row, "there are more than %d scenarios, the most that can be read", MaxScenarios)
	case i < len(r.lists):
		r.table.Notes = append(r.table.Notes, fmt.Sprintf("The scenario %q on line %d was taken as %q.", name, row.Line, r.lists[i].name))
	default:
		list := &edgeList{name: r.spellings.list[spelling]}
		if i > 0 { // scenarios tend to be of one size
			list.reserve(len(r.lists[i-1].p))
		}
		r.lists = append(r.lists, list)
	}
	r.spelled = append(r.spelled, r.lists[i])
	return r.lists[i], nil
}

// folded drops letter case and a final full stop from a scenario's name. A slip in one
// row would otherwise make a scenario of one edge, which would be the worst.
func folded(name string) string { return strings.ToLower(strings.TrimSuffix(name, ".")) }

func (r *reader) market() (*Market, error) {
	r.flush()
	m := newMarket(r.sources.list, r.customers.list)
	if err := checkSize(len(m.Sources), len(m.Customers), len(r.lists)); err != nil {
		return nil, fmt.Errorf("%s: %w", r.table.Name, err)
	}
	r.terms.apply(m)
	repeats := 0
	for i, list := range r.lists {
		sc := list.scenario(len(m.Sources))
		n, clash := sc.dropRepeats(len(m.Customers))
		if clash != nil {
			return nil, r.clash(m.Sources[clash[0]], m.Customers[clash[1]], sc.Name)
		}
		if repeats += n; i > 0 && slices.Equal(sc.Customer, m.Scenarios[0].Customer) {
			sc.Customer = m.Scenarios[0].Customer
		}
		m.Scenarios, r.lists[i] = append(m.Scenarios, sc), nil
	}
	r.noteLopsided(m)
	if repeats > 0 {
		r.table.Notes = append(r.table.Notes, fmt.Sprintf("Rows that repeat an earlier one were counted once (%d in all).", repeats))
	}
	return m, nil
}

// noteLopsided points out a scenario with under half the edges of the largest. Its name
// may be mistyped, or it may list only what changes.
func (r *reader) noteLopsided(m *Market) {
	bySize := func(a, b *Scenario) int { return cmp.Compare(len(a.P), len(b.P)) }
	if small, large := slices.MinFunc(m.Scenarios, bySize), slices.MaxFunc(m.Scenarios, bySize); 2*len(small.P) < len(large.P) {
		r.table.Notes = append(r.table.Notes, fmt.Sprintf("The scenario %q lists %d edges and %q lists %d. An edge that a scenario does not list has p = 0 there.",
			small.Name, len(small.P), large.Name, len(large.P)))
	}
}

// clash names the lines that give one edge different chances.
func (r *reader) clash(source, customer, scenario string) error {
	line, chances := 0, ""
	return cmp.Or(r.table.Each(func(row graphio.Row) error {
		if row.Cell(r.source) != source || row.Cell(r.customer) != customer || folded(row.Cell(r.column)) != folded(scenario) {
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
