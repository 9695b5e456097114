package phylo

import (
	"math"
	"strconv"
	"strings"
	"unicode"
)

const newickStops = "(),:;]"

// ReadNewick reads one tree. Labels of inner nodes are dropped, and an absent length is 0.
func ReadNewick(file, text string) (*Tree, error) {
	r := newickReader{scanner: scanner{file: file, text: text, line: 1}, seen: map[string]bool{}}
	if r.peek() != '(' {
		r.fail("a Newick tree starts with an opening bracket, as in ((a,b),c,d);")
	}
	top := r.subtree(0)
	ended := r.take(';')
	if c := r.peek(); c != 0 && ended {
		r.fail("there is more after the tree's semicolon; give one tree in each file")
	} else if c != 0 {
		r.fail("found %q where the tree should end with a semicolon", c)
	}
	if r.err != nil {
		return nil, r.err
	}
	t := newTree(r.names)
	top.addTo(t)
	return t, nil
}

type newickReader struct {
	scanner
	names []string
	seen  map[string]bool
}

type clade struct {
	leaf     int32
	length   float64
	children []clade
}

func (c clade) addTo(t *Tree) int32 {
	v := c.leaf
	if c.children != nil {
		children := make([]int32, len(c.children))
		for i, child := range c.children {
			children[i] = child.addTo(t)
		}
		v = t.join(children...)
	}
	t.Length[v] = c.length
	return v
}

func (r *newickReader) subtree(depth int) (c clade) {
	if depth > MaxLeaves || len(r.names) >= MaxLeaves {
		r.fail("a tree may have at most %d leaves, and as many levels", MaxLeaves)
	}
	if r.take('(') {
		for more := true; more; more = r.take(',') {
			c.children = append(c.children, r.subtree(depth+1))
		}
		if !r.take(')') {
			r.fail("a comma or a closing bracket is missing")
		}
		r.word(newickStops)
	} else {
		c.leaf = r.leaf()
	}
	if r.take(':') {
		word := r.word(newickStops)
		var err error
		if c.length, err = strconv.ParseFloat(word, 64); err != nil || !(math.Abs(c.length) <= 1e30) {
			r.fail("the length %q is not a number within reach", word)
		}
	}
	if len(c.children) == 1 { // a node with one child only lengthens the edge
		c.children[0].length += c.length
		return c.children[0]
	}
	return c
}

func (r *newickReader) leaf() int32 {
	words := []string{r.word(newickStops)}
	for line := r.line; r.peek() != 0 && r.line == line && strings.IndexByte(newickStops, r.peek()) < 0; {
		words = append(words, r.word(newickStops)) // a name with spaces, typed without quotes
	}
	name := strings.Join(words, " ")
	if name == "" {
		r.fail("a leaf has no name")
	} else if r.seen[name] {
		r.fail("two leaves are called %q", name)
	}
	r.names, r.seen[name] = append(r.names, name), true
	return int32(len(r.names) - 1)
}

// Newick writes the tree, with lengths to four significant digits.
func (t *Tree) Newick() string {
	var out strings.Builder
	children := t.Children()
	var write func(v int32)
	write = func(v int32) {
		if int(v) < len(t.Names) {
			name := t.Names[v]
			if strings.ContainsAny(name, newickStops+`['"`) || strings.ContainsFunc(name, func(r rune) bool { return r <= ' ' || unicode.IsSpace(r) }) {
				name = "'" + strings.ReplaceAll(name, "'", "''") + "'"
			}
			out.WriteString(name)
			return
		}
		mark := "("
		for _, child := range children[v] {
			out.WriteString(mark)
			write(child)
			out.WriteString(":" + strconv.FormatFloat(t.Length[child], 'g', 4, 64))
			mark = ","
		}
		out.WriteString(")")
	}
	write(t.root())
	return out.String() + ";"
}
