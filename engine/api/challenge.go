//go:build !core

package api

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cascadelab/engine/subset"
)

// Challenge is embedded in the request of an operation that scores a choice of a few items, or makes one.
type Challenge struct {
	Mine NodeList `json:"mine" help:"your own choice, to be scored in place of a search"`
	K    int      `json:"k" default:"3" min:"0" max:"1000" help:"the most that the search may choose"`
}

// ChallengeChoice is embedded in the result, beside the choice's score.
type ChallengeChoice struct {
	Chosen NodeList `json:"chosen"`
	// Optimal tells that every choice of at most k was tried.
	Optimal bool `json:"optimal"`
}

// challengeWork is about the nanoseconds that a search may take natively. Costs are counted and never timed.
const challengeWork = 2e8

// challengeTrials returns how many scores of the given cost a search may ask for.
func challengeTrials(cost int) int { return challengeWork / (cost + 500) }

// challengeItems names what can be chosen.
type challengeItems struct {
	name func(item int32) string
	find func(name string) (int32, error)
}

// challengeNumbered stands for n items that people count from 1, perhaps after a letter as in x3.
func challengeNumbered(n int, plural, letter string) challengeItems {
	return challengeItems{func(item int32) string { return strconv.Itoa(int(item) + 1) }, func(name string) (int32, error) {
		number, err := strconv.Atoi(strings.TrimPrefix(strings.ToLower(name), letter))
		if err != nil || number < 1 || number > n {
			return 0, fmt.Errorf("mine: the %s are numbered from 1 to %d, and %.60q is none of them", plural, n, name)
		}
		return int32(number - 1), nil
	}}
}

func challengeNamed(names []string, noun string) challengeItems {
	return challengeItems{func(item int32) string { return names[item] }, func(name string) (int32, error) {
		if item := slices.Index(names, name); item >= 0 {
			return int32(item), nil
		}
		return 0, fmt.Errorf("mine: there is no %s %.60q", noun, name)
	}}
}

// choose returns the request's own choice, sorted, or else what the search finds.
func (c Challenge) choose(ctx context.Context, job *Job, items challengeItems, search func() subset.Search) ([]int32, ChallengeChoice, error) {
	const mostChosen = 4000
	set, choice := []int32{}, ChallengeChoice{Chosen: NodeList{}}
	if len(c.Mine) > mostChosen {
		return nil, choice, fmt.Errorf("mine: a choice may have %d items, and this has %d", mostChosen, len(c.Mine))
	}
	for _, name := range c.Mine {
		item, err := items.find(name)
		if err != nil {
			return nil, choice, err
		}
		set = append(set, item)
	}
	if len(set) == 0 && c.K > 0 {
		job.Report(Progress{Stage: "Searching"})
		s := search()
		s.K = c.K
		var err error
		if set, choice.Optimal, err = s.Run(ctx); err != nil {
			return nil, choice, err
		}
		if len(set) == 0 {
			return nil, choice, errors.New("there is nothing that can be chosen")
		}
	}
	slices.Sort(set)
	set = slices.Compact(set)
	for _, item := range set {
		choice.Chosen = append(choice.Chosen, items.name(item))
	}
	return set, choice, nil
}
