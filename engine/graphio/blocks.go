package graphio

import (
	"context"
	"math"
	"strings"

	"cascadelab/engine/graph"
	"cascadelab/engine/parallel"
)

// The largest files are lines of "u v" or "u v weight", with small whole numbers for nodes.
// Such lines are read straight from the text, in blocks that all cores share.
const (
	blockSize   = 1 << 15
	batchBlocks = 32
)

// A numberedReader takes a table's lines in blocks where it can, and otherwise as rows of cells.
type numberedReader struct {
	weighted     bool // lines have a third number
	least, limit int  // u and v are from least to below limit

	// take gets a block and the number of its first line. If it declines, readRow gets the lines.
	take    func(b *block, line int) (taken bool, err error)
	readRow func(Row) error
}

// A block is a stretch of whole lines. Its columns hold them up to the first of another form.
type block struct {
	start, end int // in the text
	scanned    int // where the columns end
	from, to   []int32
	weight     []float64
	grouped    bool // a weight looks like 1.234, whose point may part thousands
}

// read reads from where the scanner is to the end, in the order of the text.
func (r numberedReader) read(s *scanner) error {
	var blocks [batchBlocks]block
	for s.at < len(s.text) {
		batch := blocks[:0]
		for at := s.at; at < len(s.text) && len(batch) < batchBlocks; {
			end := min(at+blockSize, len(s.text))
			end = min(end+len(firstLine(s.text[end:]))+1, len(s.text))
			batch = batch[:len(batch)+1]
			batch[len(batch)-1].start, batch[len(batch)-1].end, at = at, end, end
		}
		parallel.Each(context.Background(), len(batch), func(_, i int) { r.scan(&batch[i], s.text, s.separator) })
		for i := range batch {
			b := &batch[i]
			if s.at == b.start && len(b.from) > 0 { // or else a quoted cell has run into the block
				if taken, err := r.take(b, s.line); err != nil {
					return err
				} else if taken {
					s.at, s.line = b.scanned, s.line+len(b.from)
				}
			}
			if err := s.visitRows(b.end, r.readRow); err != nil {
				return err
			}
		}
	}
	return nil
}

// scan fills a block's columns.
func (r numberedReader) scan(b *block, text string, separator byte) {
	other := separator
	if separator == spaces {
		other = '\t'
	}
	if b.from == nil {
		room := (b.end - b.start) / 10
		b.from, b.to = make([]int32, 0, room), make([]int32, 0, room)
	}
	from, to, weight, grouped := b.from[:0], b.to[:0], b.weight[:0], false
	at, end := b.start, min(b.end, len(text)-2*(8+1))
	for at < end {
		u, digitsU := leadingDigits(wordAt(text, at))
		second := at + digitsU + 1
		v, digitsV := leadingDigits(wordAt(text, second))
		last := second + digitsV
		if c := text[second-1]; c != separator && c != other || digitsU == 0 || digitsV == 0 ||
			text[at] == '0' && digitsU > 1 || text[second] == '0' && digitsV > 1 || min(u, v) < r.least || max(u, v) >= r.limit {
			break
		}
		if r.weighted {
			if text[last] != separator && text[last] != other {
				break
			}
			size := strings.IndexByte(text[last+1:b.end], '\n')
			cell := text[last+1:][:max(size, 0)]
			w, ok := plainNumber(cell)
			if !ok || math.Abs(w) > graph.MaxMagnitude {
				break
			}
			weight, grouped, last = append(weight, w), grouped || mayBeGrouped(cell), last+1+size
		} else if text[last] != '\n' {
			break
		}
		from, to, at = append(from, int32(u)), append(to, int32(v)), last+1
	}
	b.from, b.to, b.weight, b.grouped, b.scanned = from, to, weight, grouped, at
}

// linkBlock adds a record for each line of a block, whose columns hold nodes by now.
func (b *builder) linkBlock(lines *block, line int, weighted bool) error {
	r := &b.records
	if len(r.From)+len(lines.from) > graph.MaxEdges || len(b.nodes.ids) > graph.MaxNodes {
		return &lineError{line, errTooBig}
	}
	if weighted {
		r.Weight = append(padded(r.Weight, len(r.From)), lines.weight...)
	}
	r.From, r.To = append(r.From, lines.from...), append(r.To, lines.to...)
	if b.keepLines {
		for i := range lines.from {
			b.lines = append(b.lines, int32(line+i))
		}
	}
	return nil
}
