package scenario

import (
	"bytes"
	"math/bits"
	"slices"
	"strconv"
)

// Most networks number their nodes, and a list of such ids in JSON deflates to nearly twice the
// bits that the numbers have. So a link may write the list as a zero byte, which JSON never has,
// the count, the width in bits, and the numbers in that width, lowest bit first.
const (
	shortestPacked = 6 // ids in a list that is worth packing
	widestPacked   = 31
)

// packLists packs every list of numbered ids in JSON without spaces.
func packLists(text []byte) (packed []byte) {
	for {
		at := bytes.Index(text, []byte(`["`))
		if at < 0 {
			return append(packed, text...)
		}
		ids, length := numberedList(text[at:])
		if len(ids) < shortestPacked {
			packed, text = append(packed, text[:at+1]...), text[at+1:]
			continue
		}
		width := max(1, bits.Len64(slices.Max(ids)))
		column := make([]byte, (len(ids)*width+7)/8)
		for bit := range len(ids) * width {
			column[bit/8] |= byte(ids[bit/width]>>(bit%width)&1) << (bit % 8)
		}
		packed = append(appendCounts(append(packed, text[:at]...), 0, len(ids), width), column...)
		text = text[at+length:]
	}
}

// numberedList reads the list that text starts with, if it holds only whole numbers as text.
func numberedList(text []byte) (ids []uint64, length int) {
	for rest := text[1:]; bytes.HasPrefix(rest, []byte(`"`)); rest = rest[1:] {
		var digits []byte
		digits, rest, _ = bytes.Cut(rest[1:], []byte(`"`))
		id, err := strconv.ParseUint(string(digits), 10, widestPacked)
		if err != nil || strconv.FormatUint(id, 10) != string(digits) || len(rest) == 0 {
			break
		}
		if ids = append(ids, id); rest[0] == ']' {
			return ids, len(text) - len(rest) + 1
		} else if rest[0] != ',' {
			break
		}
	}
	return nil, 0
}

// unpackLists is the inverse of packLists.
func unpackLists(packed []byte) (text []byte, err error) {
	for {
		before, rest, found := bytes.Cut(packed, []byte{0})
		if text = append(text, before...); !found {
			return text, nil
		}
		r := &reader{rest: rest}
		n, width := r.count(maxLinkBody), r.count(widestPacked)
		column := r.take((n*width + 7) / 8)
		if r.failed || n*width == 0 {
			return nil, errAltered
		}
		for i, opening := 0, byte('['); i < n; i, opening = i+1, ',' {
			id := uint64(0)
			for bit := range width {
				at := i*width + bit
				id |= uint64(column[at/8]>>(at%8)&1) << bit
			}
			if text = append(strconv.AppendUint(append(text, opening, '"'), id, 10), '"'); len(text) > maxLinkBody {
				return nil, errInflated
			}
		}
		text, packed = append(text, ']'), r.rest
	}
}
