package graphio

import (
	"slices"
	"strings"
)

// says reports whether a comment above the table has the word.
func (t *Table) says(word string) bool {
	return slices.ContainsFunc(t.comments, func(c string) bool { return slices.Contains(wordsOf(c), word) })
}

func wordsOf(comment string) []string {
	return strings.FieldsFunc(strings.ToLower(comment), func(r rune) bool { return r < 'a' || r > 'z' })
}

// statedDirection returns what the first comment on the matter says: SNAP's "Directed
// graph", Network Repository's "undirected" or KONECT's "sym", "asym" and "bip".
func (t *Table) statedDirection() direction {
	for n, comment := range t.comments {
		words := wordsOf(comment)
		for i, word := range words {
			konect := n == 0 && i == 0
			switch {
			case word == "undirected", konect && (word == "sym" || word == "bip"):
				return bothWays
			case word == "directed" && (i > 0 && (words[i-1] == "not" || words[i-1] == "non" || words[i-1] == "un") ||
				i+1 < len(words) && directionOf(words[i+1]) == bothWays || strings.HasSuffix(bare(comment), "directed0")):
				return bothWays
			case word == "directed" && (i+1 == len(words) || words[i+1] != "by"), konect && word == "asym":
				return oneWay
			}
		}
	}
	return unstated
}
