package scenario

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"cascadelab/engine/graph"
)

// maxNesting is how deep a scenario's JSON may be.
const maxNesting = 40

// Hash returns the name under which bytes are stored.
func Hash(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:16])
}

// Accept is [Parse] for a scenario from elsewhere. It refuses one that would break the
// page, rather than only be refused by an operation.
func Accept(text []byte) (*Scenario, error) {
	if nesting(text) > maxNesting {
		return nil, fmt.Errorf("the scenario is damaged: it is nested more than %d deep", maxNesting)
	}
	s, err := Parse(text)
	if err != nil {
		return nil, err
	}
	if s.Moved == nil || s.Seeds == nil || s.Immunized == nil || s.Cut == nil || s.Labs == nil || s.Files == nil {
		return nil, errors.New("the scenario is damaged: one of its lists is null")
	}
	if p, err := strconv.ParseFloat(s.Weights, 64); !errors.Is(err, strconv.ErrSyntax) && !(0 <= p && p <= 1) || s.TryChance < 0 || s.TryChance > 1 {
		return nil, errors.New("the scenario is damaged: its weights or its tryChance are no chance from 0 to 1")
	}
	if slices.ContainsFunc(s.Moved, func(m Move) bool { return !bounded([]float32{m.X, m.Y}) }) {
		return nil, errUnbounded
	}
	for _, state := range s.Labs {
		if !bytes.HasPrefix(state, []byte("{")) {
			return nil, errors.New("the scenario is damaged: a lab's settings are no JSON object")
		}
	}
	for _, file := range s.Files {
		if file.Hash == "" {
			return nil, errMissingFile
		}
	}
	return s, nil
}

// nesting returns the greatest depth of brackets in JSON.
func nesting(text []byte) int {
	depth, deepest, quoted := 0, 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			quoted = !quoted
		case c == '\\':
			i++
		case quoted:
		case c == '[' || c == '{':
			depth++
			deepest = max(deepest, depth)
		case c == ']' || c == '}':
			depth--
		}
	}
	return deepest
}

// fieldsOf returns the fields of a value's JSON.
func fieldsOf(value any) (map[string]json.RawMessage, error) {
	text, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	var fields map[string]json.RawMessage
	return fields, json.Unmarshal(text, &fields)
}

// acceptGraph reads a stored graph from elsewhere. Besides what [graph.Decode] checks, it
// must be one that a reader could have made, since the algorithms rely on that.
func acceptGraph(stored []byte) (*graph.Graph, error) {
	g, err := graph.Decode(stored)
	if err != nil {
		return nil, err
	}
	for v, id := range g.IDs {
		if found, _ := g.Find(id); int(found) != v {
			return nil, errors.New("the network is damaged: two nodes have the same id")
		}
	}
	rebuilt := graph.New(g.IDs, g.Directed, graph.Records{From: slices.Clone(g.From), To: slices.Clone(g.To)})
	if rebuilt.Edges() != g.Edges() {
		return nil, errors.New("the network is damaged: it has a loop or a repeated edge")
	}
	if !bounded(g.X) || !bounded(g.Y) || !bounded(g.Weight) || !bounded(g.TwoWay.Forward) || !bounded(g.TwoWay.Back) {
		return nil, errUnbounded
	}
	return g, nil
}

var errUnbounded = fmt.Errorf("the network is damaged: a position or a weight is not a number, or is past %g", graph.MaxMagnitude)

func bounded[T float32 | float64](values []T) bool {
	return !slices.ContainsFunc(values, func(x T) bool { return !(max(x, -x) <= graph.MaxMagnitude) })
}
