package structure

import "math"

// Entropy returns the joint entropy in bits of some variables, over the samples as they are.
// It costs O(variables·samples).
func (s Samples) Entropy(variables []int32) float64 {
	// Samples that agree on the variables so far share a group.
	groups, sizes := make([]int32, s.Count()), []int32{int32(s.Count())}
	for _, v := range variables {
		states := 0
		for _, state := range s.Columns[v] {
			states = max(states, int(state)+1)
		}
		split := make([]int32, len(sizes)*states) // each group's new number for each state, from 1
		sizes = sizes[:0]
		for i, state := range s.Columns[v] {
			number := &split[int(groups[i])*states+int(state)]
			if *number == 0 {
				sizes = append(sizes, 0)
				*number = int32(len(sizes))
			}
			groups[i] = *number - 1
			sizes[groups[i]]++
		}
	}
	entropy := 0.0
	for _, size := range sizes {
		share := float64(size) / float64(s.Count())
		entropy -= float64(share * math.Log(share))
	}
	return entropy / math.Ln2
}
