package exercise

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Audit tells an author which of her own data a set gives away, whether a goal is all or nothing, and how much its variants hinder copying.
func (e Engine) Audit(set *Set) ([]string, error) {
	notes, own := []string{}, map[string]bool{}
	for i := range set.Exercises {
		exercise := &set.Exercises[i]
		w, err := e.Open(exercise.Link)
		if err != nil {
			return nil, exercise.blame(i, err)
		}
		if w.Scenario.Network.Source == "" {
			own[w.Scenario.Network.Title] = true
		}
		for _, file := range w.Scenario.Files {
			own[file.Name] = true
		}
		if best := exercise.References[0].Score; exercise.Goal.Kind == Choose && exercise.Goal.Lower && *best == 0 {
			notes = append(notes, fmt.Sprintf("Exercise %d: the best answer scores 0, so an answer earns all or nothing; check the scenario and the budget.", i+1))
		}
		if set.variants() > 1 {
			note, err := e.copying(exercise)
			if err != nil {
				return nil, exercise.blame(i, err)
			}
			notes = append(notes, fmt.Sprintf("Exercise %d: %s.", i+1, note))
		}
	}
	if len(own) > 0 {
		notes = append(notes, "The link holds your own data: "+strings.Join(slices.Sorted(maps.Keys(own)), ", ")+".")
	}
	return notes, nil
}

// copying hands in the first variant's reference answer for each of the others.
func (e Engine) copying(exercise *Exercise) (string, error) {
	others, solved, sum := len(exercise.References)-1, 0, 0.0
	for variant := 1; variant <= others; variant++ {
		p, err := e.Problem(exercise, variant)
		if err != nil {
			return "", err
		}
		r, err := p.Judge(exercise.References[0].Answer)
		if err != nil {
			return "", err
		}
		if sum += r.Mark; r.Solved {
			solved++
		}
	}
	if solved == others {
		return "the variants do not differ in what matters, since one answer solves them all", nil
	}
	return fmt.Sprintf("the best answer to one variant, if copied, solves %d of the other %d and earns %.0f of 100 on average", solved, others, sum/float64(others)), nil
}
