package exercise

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
)

// MaxHandIns is the most that are marked at once.
const MaxHandIns = 5000

// What became of a hand-in. The first three count towards the class's marks.
const (
	Marked        = "marked"
	OverBudget    = "over budget"
	Invalid       = "invalid answer"
	Repeated      = "repeated"
	WrongExercise = "wrong exercise"
	Damaged       = "damaged"
)

// A Row is one hand-in, marked or not.
type Row struct {
	Name   string `json:"name"`
	Source string `json:"source"`
	Email  string `json:"email,omitempty"`
	Status string `json:"status"`
	Reason string `json:"reason"`
	// Mark is the mean over the exercises. It is absent where the hand-in does not count.
	Mark *float64 `json:"mark,omitempty"`
	// Variant counts from 1.
	Variant int      `json:"variant,omitempty"`
	Results []Result `json:"results"`
}

// A Summary tells how the class did on one exercise, or on all.
type Summary struct {
	Title string  `json:"title"`
	Mean  float64 `json:"mean"`
	// Histogram counts the marks from 0 to under 10, and so on; 100 falls in the last bin.
	Histogram [10]int `json:"histogram"`
	// Chosen counts the students who made each choice, the commonest first.
	Chosen []Tally `json:"chosen"`
}

// A Tally is how many students made one choice.
type Tally struct {
	Choice
	Count int `json:"count"`
}

// Marks has a row for every hand-in, in the order given.
type Marks struct {
	Rows []Row `json:"rows"`
	// Counted is the number of rows that have a mark.
	Counted   int       `json:"counted"`
	Overall   Summary   `json:"overall"`
	Exercises []Summary `json:"exercises"`
}

type marker struct {
	Engine
	set      *Set
	id       string
	problems map[[2]int]*Problem // by exercise and variant
	first    map[string]Entry    // the hand-in that counts, by folded name
	tallies  []map[string]*Tally // by exercise and label
}

// Mark scores hand-ins afresh. Of several under one name, the first that can be read counts.
func (e Engine) Mark(set *Set, entries []Entry) (*Marks, error) {
	if len(entries) > MaxHandIns {
		return nil, fmt.Errorf("at most %d hand-ins can be marked at once", MaxHandIns)
	}
	m := marker{e, set, set.ID(), map[[2]int]*Problem{}, map[string]Entry{}, nil}
	for range set.Exercises {
		m.tallies = append(m.tallies, map[string]*Tally{})
	}
	marks := &Marks{Rows: make([]Row, len(entries))}
	for i, entry := range entries {
		e.Progress(float64(i) / float64(len(entries)))
		var err error
		if marks.Rows[i], err = m.row(entry); err != nil {
			return nil, err
		}
	}
	counted := slices.DeleteFunc(slices.Clone(marks.Rows), func(r Row) bool { return r.Mark == nil })
	marks.Counted, marks.Overall = len(counted), summarise(set.Title, counted, func(r Row) float64 { return *r.Mark })
	for i, exercise := range set.Exercises {
		s := summarise(exercise.Title, counted, func(r Row) float64 { return r.Results[i].Mark })
		for _, tally := range m.tallies[i] {
			s.Chosen = append(s.Chosen, *tally)
		}
		slices.SortFunc(s.Chosen, func(a, b Tally) int {
			return cmp.Or(b.Count-a.Count, cmp.Compare(a.Label, b.Label), slices.Compare(a.Nodes, b.Nodes))
		})
		marks.Exercises = append(marks.Exercises, s)
	}
	return marks, nil
}

func tenths(x float64) float64 { return math.Round(10*x) / 10 }

func summarise(title string, rows []Row, markOf func(Row) float64) Summary {
	s, sum := Summary{Title: title, Chosen: []Tally{}}, 0.0
	for _, row := range rows {
		sum += markOf(row)
		s.Histogram[min(9, int(markOf(row)/10))]++
	}
	s.Mean = tenths(sum / float64(max(1, len(rows))))
	return s
}

func (m *marker) problem(i, variant int) (p *Problem, err error) {
	key := [2]int{i, variant}
	if p = m.problems[key]; p == nil {
		if p, err = m.Problem(&m.set.Exercises[i], variant); err != nil {
			return nil, m.set.Exercises[i].blame(i, err)
		}
		m.problems[key] = p
	}
	return p, nil
}

func (m *marker) row(entry Entry) (Row, error) {
	row := Row{Name: cmp.Or(entry.Name, entry.Source), Source: entry.Source, Email: entry.Email, Status: Marked, Results: []Result{}}
	switch {
	case entry.Err != nil:
		row.Status, row.Reason = Damaged, entry.Err.Error()
	case entry.Set != m.id:
		row.Status, row.Reason = WrongExercise, fmt.Sprintf("it answers the set %.8s, and this is %s", entry.Set, m.id)
	case len(entry.Answers) != len(m.set.Exercises):
		row.Status, row.Reason = Damaged, fmt.Sprintf("it has %d answers for %d exercises", len(entry.Answers), len(m.set.Exercises))
	}
	if row.Status != Marked {
		return row, nil
	}
	first, repeated := m.first[fold(entry.Name)]
	variant, sum := m.set.VariantOf(entry.Name), 0.0
	var reasons []string
	for i, answer := range entry.Answers {
		p, err := m.problem(i, variant)
		if err != nil {
			return row, err
		}
		r, err := p.Judge(answer)
		if err != nil {
			return row, p.blame(i, err)
		}
		row.Results, sum = append(row.Results, r), sum+r.Mark
		switch {
		case r.OverBudget:
			row.Status = OverBudget
		case r.Fault != "" && answer != nil && row.Status == Marked:
			row.Status = Invalid
		case r.Fault == "" && !repeated:
			m.count(i, p.choices(r.Answer))
		}
		if r.Fault != "" && len(entry.Answers) == 1 {
			reasons = append(reasons, r.Fault)
		} else if r.Fault != "" {
			reasons = append(reasons, fmt.Sprintf("exercise %d: %s", i+1, r.Fault))
		}
	}
	mark := tenths(sum / float64(len(entry.Answers)))
	switch row.Variant = variant + 1; {
	case !repeated:
		m.first[fold(entry.Name)], row.Mark, row.Reason = entry, &mark, strings.Join(reasons, "; ")
	case jsonOf(first.Answers) == jsonOf(entry.Answers):
		row.Status, row.Reason = Repeated, fmt.Sprintf("it is the same as the one that counts (%s)", first.Source)
	default:
		row.Status, row.Reason = Repeated, fmt.Sprintf("an earlier one under this name counts (%s); this one differs, and would earn %g", first.Source, mark)
	}
	return row, nil
}

// count adds one student's choices to an exercise's tallies. Different amounts on the same nodes are one choice.
func (m *marker) count(i int, choices []Choice) {
	seen := map[string]bool{}
	for _, c := range choices {
		key := c.Label
		if len(c.Nodes) > 0 {
			key, c.Label = jsonOf(c.Nodes), c.names
		}
		if m.tallies[i][key] == nil {
			m.tallies[i][key] = &Tally{Choice: c}
		}
		if !seen[key] {
			m.tallies[i][key].Count++
		}
		seen[key] = true
	}
}
